import { describeRuling } from '../../policy/describe-ruling';
import { evaluate } from '../../policy/evaluate';
import type { CallFacts } from '../../policy/facts';
import type { Policy } from '../../policy/policy';
import { isHidden } from '../../policy/queries';
import { Badge, RiskBadge } from '../kit/badges';
import { Notice } from '../kit/notice';
import { usePaged } from '../kit/paged';
import { rich, t } from '../kit/text';
import { RuleSentence } from './rule-list';
import { Sentence } from './sentence';

export type Tested = { facts: CallFacts; riskReason?: string; isByName?: boolean };

const TONES = { allow: 'good', warn: 'info', ask: 'warn', deny: 'danger' } as const;
const FIRST_MATCHES = 5;

export function TesterResult({ policy, facts, riskReason, isByName }: Tested & { policy: Policy }) {
  const ruling = evaluate(policy, facts);
  const { verdict, risk, remedy, ruleId, matched } = ruling;
  const [others, more] = usePaged(matched.slice(matched[0]?.id === ruleId ? 1 : 0), FIRST_MATCHES);
  const ofDefinition = facts.receipts.filter(({ covers }) => covers.every((type) => type.startsWith('definition.')));
  const hidden = isHidden(policy, { ...facts, risk: facts.definitionRisk, receipts: ofDefinition });
  return (
    <>
      <Notice tone={TONES[verdict]}>
        <strong>{t(`rules_verdict_${verdict}`)}</strong>
        <p>
          <Sentence text={describeRuling(ruling)} />
        </p>
        {hidden && <p>{t('rules_tester_hidden')}</p>}
        {ruling.needsPasskey && <p>{t('rules_tester_passkey')}</p>}
        {ruling.grantable && <p>{t('rules_tester_grantable')}</p>}
        {remedy && <p>{rich('rules_tester_remedy', <Sentence text={remedy} />)}</p>}
      </Notice>
      <p>
        <RiskBadge risk={risk} />{' '}
        {risk === facts.risk ? <Sentence text={riskReason ?? ''} /> : t('rules_tester_classed')}
      </p>
      {isByName && <p class="muted small">{t('rules_tester_by_name')}</p>}
      {others.length > 0 && (
        <div>
          <h3 class="small">{t('rules_tester_others')}</h3>
          <ul class="list">
            {others.map(({ id, managed, indeterminate, rule }) => (
              <li key={`${managed} ${id}`}>
                <RuleSentence rule={rule} /> {indeterminate && <Badge tone="warn">{t('rules_tester_unchecked')}</Badge>}
              </li>
            ))}
          </ul>
          {more}
        </div>
      )}
      {ruling.shadowed.length > 0 && (
        <p class="muted small">{t('rules_tester_shadowed', ruling.shadowed.join(', '))}</p>
      )}
    </>
  );
}
