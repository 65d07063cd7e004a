import { FRAME_WORDS } from '../../policy/wording';
import { FRAMES } from '../../protocol/tool';
import { Checkbox, SelectField, TextField } from '../kit/fields';
import { Disclosure } from '../kit/section';
import { t } from '../kit/text';
import { Checklist } from './checklist';
import { ConditionFields, type FieldsProps } from './condition-fields';
import { capitalized } from './names';
import { errorAt, type RuleForm } from './rule-form';

// A plain allow overrides nothing, so it is offered only to a rule that already has it.
const ACTIONS: RuleForm['action'][] = ['deny', 'ask', 'warn', 'redact', 'withhold', 'repeatable'];

export function RuleFields(props: FieldsProps) {
  const { form, errors, change } = props;

  function text(name: 'origins' | 'except_origins' | 'tools' | 'except_tools' | 'remedy' | 'note', path: string) {
    return {
      label: t(`rules_${name}`),
      value: form[name],
      error: errorAt(errors, path),
      onChange: (value: string) => change({ [name]: value }),
    };
  }

  const actions = [...new Set([...ACTIONS, form.action])];
  const hasExceptions = form.except_origins !== '' || form.except_tools !== '' || form.frames.length > 0;
  const canPause = form.stage === undefined || form.stage === 'paused';
  return (
    <>
      <SelectField
        label={t('rules_action')}
        hint={t(`rules_action_${form.action}_hint`)}
        options={actions.map((action) => ({ value: action, label: t(`rules_action_${action}`) }))}
        value={form.action}
        onChange={(action) => change({ action })}
      />
      {form.action === 'ask' && (
        <Checkbox label={t('rules_passkey')} value={form.passkey} onChange={(passkey) => change({ passkey })} />
      )}
      <TextField
        {...text('origins', 'scope.origins')}
        placeholder={t('rules_every_site')}
        hint={t('rules_origins_hint')}
      />
      <TextField {...text('tools', 'scope.tools')} placeholder={t('rules_every_tool')} hint={t('rules_tools_hint')} />
      {form.action !== 'repeatable' && <ConditionFields {...props} />}
      <div class="rule-more">
        <Disclosure summary={t('rules_exceptions')} open={hasExceptions}>
          <TextField {...text('except_origins', 'scope.except_origins')} />
          <TextField {...text('except_tools', 'scope.except_tools')} />
          <Checklist
            label={t('rules_frames')}
            all={FRAMES}
            ticked={form.frames}
            nameOf={(frame) => capitalized(FRAME_WORDS[frame])}
            onChange={(frames) => change({ frames })}
          />
        </Disclosure>
        <Disclosure summary={t('rules_messages')} open={form.remedy !== '' || form.note !== ''}>
          <TextField {...text('remedy', 'remedy')} hint={t('rules_remedy_hint')} />
          <TextField {...text('note', 'note')} hint={t('rules_note_hint')} />
        </Disclosure>
        {canPause && (
          <Checkbox
            label={t('rules_pause')}
            value={form.stage === 'paused'}
            onChange={(isPaused) => change({ stage: isPaused ? 'paused' : undefined })}
          />
        )}
      </div>
    </>
  );
}
