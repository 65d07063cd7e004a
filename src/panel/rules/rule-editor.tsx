import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { describeRule } from '../../policy/describe';
import { withoutRule, withRule } from '../../policy/edits';
import { newRuleId } from '../../policy/identity';
import { LEARNED } from '../../policy/pause';
import type { Policy } from '../../policy/policy';
import type { Rule } from '../../policy/rule';
import type { Ruleset } from '../../policy/ruleset';
import { canonical } from '../../protocol/canonical';
import { Button, TrustedButton } from '../kit/buttons';
import { Notice } from '../kit/notice';
import { Disclosure } from '../kit/section';
import { sendQuietly } from '../kit/send';
import { rich, t } from '../kit/text';
import { toast } from '../kit/toast';
import { ChangePreview } from './preview/change-preview';
import { seenTools } from './recent';
import { RuleFields } from './rule-fields';
import { type FormErrors, type RuleForm, ruleForm, ruleIn } from './rule-form';
import { Sentence } from './sentence';
import { UnseenNote } from './unseen-note';

/** A rule with an id is edited; one without is the start of a new rule. */
export type Editing = Omit<Rule, 'id'> & { id?: string };

type Props = { policy: Policy; editing: Editing; onWrite: () => void; onClose: () => void };

const NO_ERRORS: FormErrors = new Map();

/** A learned rule earns its stages in the rollout. */
function trialOf(editing: Editing): Rule['stage'] {
  const { stage } = ruleForm(editing);
  return stage === 'block' || editing.id?.startsWith(LEARNED) ? undefined : stage;
}

export function RuleEditor({ policy, editing, onWrite, onClose }: Props) {
  const { own } = policy;
  const [unique] = useState(() => crypto.randomUUID());
  const [form, setForm] = useState(() => ruleForm(editing));
  const [refusals, setRefusals] = useState(0);
  const hasTried = refusals > 0;
  const [failure, setFailure] = useState<string>();
  const stored = own.ruleset.rules.find(({ id }) => id === editing.id);
  // What the person has seen of the stored rule. Changes to other rules are no conflict, and are kept.
  const [seen, setSeen] = useState({ version: own.version, rule: stored });
  const isStale = canonical(stored) !== canonical(seen.rule);
  const tools = seenTools.value;
  const { rule, errors } = useMemo(
    () => ruleIn(form, editing.id ?? newRuleId(form.action, unique), tools),
    [form, tools],
  );
  const saved = useMemo(() => rule && withRule(own.ruleset, rule), [own, rule]);
  const deleted = useMemo(() => stored && withoutRule(own.ruleset, stored.id), [own]);
  const isChanged = !!saved && canonical(rule) !== canonical(stored);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);

  async function publish(ruleset: Ruleset, done: string): Promise<void> {
    const basedOn = isStale ? seen.version : own.version;
    const reply = await sendQuietly({ type: 'publish_ruleset', ruleset, basedOn, cause: 'edit' });
    if (reply.ok) {
      toast(done);
      onClose();
    } else {
      setFailure(reply.message);
      setSeen({ version: own.version, rule: stored });
    }
  }

  async function save(): Promise<void> {
    setFailure(undefined);
    if (rule && saved) await publish(saved, t(`rules_saved_${rule.stage ?? 'block'}`));
    else setRefusals(refusals + 1);
  }

  function change(part: Partial<RuleForm>): void {
    onWrite();
    setForm((old) => ({ ...old, ...part }));
  }

  const contradiction = errors.get('verdict')
    ? t('rules_error_redact')
    : errors.get('repeatable') && t('rules_error_repeatable');
  const problem = failure ?? (hasTried && !rule ? (contradiction ?? t('rules_error_form')) : undefined);
  return (
    <section class="box stack">
      <h2 class="section-title" tabIndex={-1} ref={heading}>
        {t(editing.id ? 'rules_edit_title' : 'rules_new')}
      </h2>
      {editing.id && <p class="muted small">{rich('rules_id', <code>{editing.id}</code>)}</p>}
      {/* The key opens every part that is filled in again, so that no error hides in a closed one. */}
      <RuleFields
        key={refusals}
        form={form}
        errors={hasTried ? errors : NO_ERRORS}
        change={change}
        trial={trialOf(editing)}
      />
      <div class="stack rule-footer">
        {isChanged && <h3 class="small">{t('rules_save_preview')}</h3>}
        {isChanged && <ChangePreview policy={policy} next={saved} cause="edit" />}
        {!isChanged && (
          <p class="rule-preview">{rule ? <Sentence text={describeRule(rule)} /> : t('rules_incomplete')}</p>
        )}
        {!isChanged && rule && <UnseenNote rule={rule} />}
        {problem && (
          <Notice tone="danger" alert>
            <p>{problem}</p>
            {stored && canonical(stored) !== canonical(editing) && (
              <p>{rich('rules_now_reads', <Sentence text={describeRule(stored)} />)}</p>
            )}
          </Notice>
        )}
        <div class="row">
          <TrustedButton kind="primary" onPress={save}>
            {t('rules_save')}
          </TrustedButton>
          <Button onPress={onClose}>{t('rules_cancel')}</Button>
          {deleted && (
            <TrustedButton kind="danger" onPress={() => publish(deleted, t('rules_deleted'))}>
              {t('rules_delete')}
            </TrustedButton>
          )}
        </div>
        {deleted && (
          <Disclosure summary={t('rules_delete_preview')}>
            <ChangePreview policy={policy} next={deleted} cause="edit" />
          </Disclosure>
        )}
      </div>
    </section>
  );
}
