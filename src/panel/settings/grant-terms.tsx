import type { GrantTerms } from '../../protocol/grant';
import { type Leaf, pathKeys } from '../../protocol/json';
import { AgentName } from '../agents/agent-name';
import { formatMinutes, formatNumber } from '../kit/format';
import { SiteText } from '../kit/site-text';
import { plural, rich, t } from '../kit/text';

export function argumentName(path: string): string {
  return pathKeys(path).join('.');
}

function ArgumentName({ path }: { path: string }) {
  return <SiteText text={argumentName(path)} code fixed limit={60} />;
}

export function ArgumentIs({ path, value }: { path: string; value: Leaf }) {
  const shown = <SiteText text={JSON.stringify(value)} fixed limit={60} />;
  return <>{rich('settings_terms_is', <ArgumentName path={path} />, shown)}</>;
}

/** The terms of a grant as one phrase. */
export function GrantTermsText({
  terms: { uses, minutes, thisTab, agent, values = [], amount },
}: {
  terms: GrantTerms;
}) {
  const spans = [
    uses && plural('settings_terms_uses', uses),
    minutes && t('settings_terms_minutes', formatMinutes(minutes)),
    thisTab && t('settings_terms_tab'),
  ].filter(Boolean);
  const ceilings = (['each', 'total'] as const).map(
    (kind) =>
      amount?.[kind] !== undefined &&
      rich(`settings_terms_${kind}`, <ArgumentName path={amount.path} />, formatNumber(amount[kind])),
  );
  const phrases = [
    ...(spans.length > 0 ? spans : [t('settings_terms_always')]),
    ...(agent ? [rich('agents_terms', <AgentName name={agent} />)] : []),
    ...values.map((argument) => rich('settings_terms_when', <ArgumentIs {...argument} />)),
    ...ceilings.filter(Boolean),
  ];
  return <>{phrases.flatMap((phrase, index) => (index > 0 ? [', ', phrase] : [phrase]))}</>;
}
