import { describeClass, describeListing } from '../../policy/describe';
import type { Policy } from '../../policy/policy';
import { Notice } from '../kit/notice';
import { Section } from '../kit/section';
import { SiteText } from '../kit/site-text';
import { rich, t } from '../kit/text';
import { LockedBadge } from './locked-badge';
import { RuleList } from './rule-list';
import { SentenceList } from './sentence-list';

export function ManagedSection({ policy: { managed } }: { policy: Policy }) {
  if (!managed) return null;
  if ('error' in managed) {
    return (
      <Notice tone="danger" alert>
        <strong>{t('rules_managed_invalid')}</strong>
        <p>{t('rules_managed_invalid_hint')}</p>
        <SiteText text={managed.error} block />
      </Notice>
    );
  }
  const { name, mode, allowlist, classes, rules, allow_grants } = managed.ruleset;
  return (
    <Section title={t('rules_managed')} action={<LockedBadge />}>
      <p class="muted">{rich('rules_managed_hint', <SiteText text={name} fixed />)}</p>
      <RuleList rules={rules} />
      {allow_grants && <p>{t('rules_managed_grants')}</p>}
      {mode === 'allowlist' && <p>{t('rules_mode_allowlist')}</p>}
      {mode === 'allowlist' && <SentenceList items={allowlist} describe={describeListing} />}
      <SentenceList items={classes} describe={describeClass} />
    </Section>
  );
}
