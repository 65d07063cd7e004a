import { FRAME_WORDS } from '../../policy/wording';
import { FRAMES } from '../../protocol/tool';
import { Checkbox, SelectField, TextField } from '../kit/fields';
import { Disclosure } from '../kit/section';
import { t } from '../kit/text';
import { Checklist } from './checklist';
import { ConditionFields, type FieldsProps } from './condition-fields';
import { capitalized } from './names';
import { SiteOffers, ToolOffers } from './offers';
import { errorAt, type RuleForm } from './rule-form';

// A plain allow overrides nothing, so it is offered only to a rule that already has it.
const ACTIONS: RuleForm['action'][] = ['deny', 'ask', 'warn', 'redact', 'withhold', 'repeatable'];

/** `trial` is the stage short of full force that a rule of the person's own has, and that they may lift. */
export function RuleFields({ trial, ...props }: FieldsProps & { trial?: RuleForm['stage'] }) {
  const { form, errors, change } = props;

  function text(
    name: 'origins' | 'except_origins' | 'tools' | 'except_tools' | 'agents' | 'except_agents' | 'remedy' | 'note',
    path: string,
  ) {
    return {
      label: t(`rules_${name}`),
      value: form[name],
      error: errorAt(errors, path),
      onChange: (value: string) => change({ [name]: value }),
    };
  }

  const actions = [...new Set([...ACTIONS, form.action])];
  const hasExceptions = [form.except_origins, form.except_tools, form.agents, form.except_agents, ...form.frames].some(
    Boolean,
  );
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
      <SiteOffers isList typed={form.origins} onChange={(origins) => change({ origins })} />
      <TextField {...text('tools', 'scope.tools')} placeholder={t('rules_every_tool')} hint={t('rules_tools_hint')} />
      <ToolOffers isList origins={form.origins} typed={form.tools} onChange={(tools) => change({ tools })} />
      {form.action !== 'repeatable' && <ConditionFields {...props} />}
      <div class="rule-more">
        <Disclosure summary={t('rules_exceptions')} open={hasExceptions}>
          <TextField {...text('except_origins', 'scope.except_origins')} />
          <SiteOffers isList typed={form.except_origins} onChange={(except_origins) => change({ except_origins })} />
          <TextField {...text('except_tools', 'scope.except_tools')} />
          <ToolOffers
            isList
            origins={form.origins}
            typed={form.except_tools}
            onChange={(except_tools) => change({ except_tools })}
          />
          <TextField {...text('agents', 'scope.agents')} hint={t('rules_agents_hint')} />
          <TextField {...text('except_agents', 'scope.except_agents')} />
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
        {trial && (
          <Checkbox
            label={t('rules_full_force')}
            hint={t('rules_full_force_hint', t(`kit_stage_${trial}`))}
            value={form.stage === undefined}
            onChange={(isInForce) => change({ stage: isInForce ? undefined : trial })}
          />
        )}
        <Checkbox label={t('rules_pause')} value={form.isPaused} onChange={(isPaused) => change({ isPaused })} />
      </div>
    </>
  );
}
