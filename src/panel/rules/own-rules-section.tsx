import { useMemo } from 'preact/hooks';
import { describeClass } from '../../policy/describe';
import { hasPresetId } from '../../policy/edits';
import type { Policy } from '../../policy/policy';
import type { ToolClass } from '../../policy/ruleset';
import { Button, TrustedButton } from '../kit/buttons';
import { Disclosure, Section } from '../kit/section';
import { send } from '../kit/send';
import { plural, t } from '../kit/text';
import { Allowlist } from './allowlist';
import { type OnEdit, RuleList } from './rule-list';
import { SentenceList } from './sentence-list';

function removeClass({ origin, tool }: ToolClass, id: string) {
  const remove = () => send({ type: 'set_tool_class', origin, tool, risk: null }, t('rules_removed'));
  return (
    <TrustedButton kind="link" aria-describedby={id} onPress={remove}>
      {t('rules_remove')}
    </TrustedButton>
  );
}

export function OwnRulesSection({ policy, onEdit, onNew }: { policy: Policy; onEdit: OnEdit; onNew: () => void }) {
  const { rules, classes, mode } = policy.own.ruleset;
  // The newest first, so that a rule just made shows even among a thousand.
  const own = useMemo(() => rules.filter((rule) => !hasPresetId(rule)).reverse(), [rules]);
  return (
    <Section title={t('rules_own')} action={<Button onPress={onNew}>{t('rules_new')}</Button>}>
      <p class="muted">{t(own.length > 0 ? 'rules_own_hint' : 'rules_own_none')}</p>
      <RuleList rules={own} onEdit={onEdit} />
      <div>
        {classes.length > 0 && (
          <Disclosure summary={plural('rules_classes', classes.length)}>
            <SentenceList items={classes} describe={describeClass} action={removeClass} />
          </Disclosure>
        )}
        <Disclosure summary={t(mode === 'allowlist' ? 'rules_allowlist_on' : 'rules_allowlist_off')}>
          <Allowlist policy={policy} />
        </Disclosure>
      </div>
    </Section>
  );
}
