import { useEffect, useRef, useState } from 'preact/hooks';
import { describeRule } from '../../policy/describe';
import { unusedId, withoutRule, withRule } from '../../policy/edits';
import type { Policy } from '../../policy/policy';
import type { Rule } from '../../policy/rule';
import type { Ruleset } from '../../policy/ruleset';
import { canonical } from '../../protocol/canonical';
import { Button, TrustedButton } from '../kit/buttons';
import { Notice } from '../kit/notice';
import { sendQuietly } from '../kit/send';
import { rich, t } from '../kit/text';
import { toast } from '../kit/toast';
import { RuleFields } from './rule-fields';
import { type FormErrors, type RuleForm, ruleForm, ruleIn } from './rule-form';
import { Sentence } from './sentence';

/** A rule with an id is edited; one without is the start of a new rule. */
export type Editing = Omit<Rule, 'id'> & { id?: string };

type Props = { policy: Policy; editing: Editing; onClose: () => void };

const NO_ERRORS: FormErrors = new Map();

export function RuleEditor({ policy: { own }, editing, onClose }: Props) {
  const [form, setForm] = useState(() => ruleForm(editing));
  const [refusals, setRefusals] = useState(0);
  const hasTried = refusals > 0;
  const [failure, setFailure] = useState<string>();
  const stored = own.ruleset.rules.find(({ id }) => id === editing.id);
  // What the person has seen of the stored rule. Changes to other rules are no conflict, and are kept.
  const [seen, setSeen] = useState({ version: own.version, rule: stored });
  const isStale = canonical(stored) !== canonical(seen.rule);
  const { rule, errors } = ruleIn(form, editing.id ?? unusedId(own.ruleset, form.action));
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
    if (rule) await publish(withRule(own.ruleset, rule), t('rules_saved'));
    else setRefusals(refusals + 1);
  }

  const change = (part: Partial<RuleForm>) => setForm((old) => ({ ...old, ...part }));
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
      <RuleFields key={refusals} form={form} errors={hasTried ? errors : NO_ERRORS} change={change} />
      <div class="stack rule-footer">
        <p class="rule-preview">{rule ? <Sentence text={describeRule(rule)} /> : t('rules_incomplete')}</p>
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
          {stored && (
            <TrustedButton
              kind="danger"
              onPress={() => publish(withoutRule(own.ruleset, stored.id), t('rules_deleted'))}
            >
              {t('rules_delete')}
            </TrustedButton>
          )}
        </div>
      </div>
    </section>
  );
}
