import { period, RISK_WORDS } from '../../policy/wording';
import { SIGNAL_TYPES, type SignalType } from '../../protocol/signals';
import { RISKS } from '../../protocol/tool';
import { SelectField, TextField } from '../kit/fields';
import { Disclosure } from '../kit/section';
import { t } from '../kit/text';
import { Checklist } from './checklist';
import { ComparisonFields } from './comparison-fields';
import { capitalized, signalName } from './names';
import { errorAt, type FormErrors, fitsAction, isAboutResults, type RuleForm, type SignalForm } from './rule-form';

export type FieldsProps = { form: RuleForm; errors: FormErrors; change: (part: Partial<RuleForm>) => void };

function SignalFields({ form, errors, change }: FieldsProps) {
  const saved = form.signals.filter(({ type }) => fitsAction(form, type));

  function tick(types: SignalType[]): void {
    const kept = form.signals.filter(({ type }) => types.includes(type));
    const added = types.filter((type) => !kept.some((signal) => signal.type === type));
    change({
      signals: [...kept, ...added.map((type) => ({ type, percent: '', above: '', sources: '', exceptSources: '' }))],
    });
  }

  function thresholds(signal: SignalForm, index: number) {
    const set = (part: Partial<SignalForm>) =>
      change({ signals: form.signals.map((other) => (other === signal ? { ...signal, ...part } : other)) });
    const isWrong = (part: string) => errorAt(errors, `when.signals.${index}.${part}`);
    return (
      <div key={index} class="stack tight rule-thresholds">
        {signal.type === 'input.amount' && (
          <TextField
            label={t('rules_amount_above')}
            placeholder={t('rules_any')}
            error={isWrong('amount_above') && t('rules_error_number')}
            value={signal.above}
            onChange={(above) => set({ above })}
          />
        )}
        {signal.type === 'input.carried_data' && (
          <>
            <TextField
              label={t('rules_sources')}
              placeholder={t('rules_any')}
              error={isWrong('sources')}
              value={signal.sources}
              onChange={(sources) => set({ sources })}
            />
            <TextField
              label={t('rules_except_sources')}
              error={isWrong('except_sources')}
              value={signal.exceptSources}
              onChange={(exceptSources) => set({ exceptSources })}
            />
          </>
        )}
        <TextField
          label={t('rules_confidence')}
          placeholder={t('rules_any')}
          error={isWrong('min_confidence') && t('rules_error_percent')}
          value={signal.percent}
          onChange={(percent) => set({ percent })}
        />
      </div>
    );
  }

  return (
    <Checklist
      label={t('rules_any_of')}
      all={SIGNAL_TYPES.filter((type) => fitsAction(form, type))}
      ticked={form.signals.map(({ type }) => type)}
      nameOf={signalName}
      onChange={tick}
      detailOf={(type) => saved.map((signal, index) => signal.type === type && thresholds(signal, index))}
    />
  );
}

function RateFields({ form, errors, change }: FieldsProps) {
  const periods = [...new Set([60, 600, 3600, 86_400, form.seconds])].sort((a, b) => a - b);
  return (
    <>
      <TextField
        label={t('rules_calls')}
        hint={t('rules_calls_hint')}
        error={errorAt(errors, 'when.rate') && t('rules_error_calls')}
        value={form.calls}
        onChange={(calls) => change({ calls })}
      />
      <SelectField
        label={t('rules_period')}
        options={periods.map((seconds) => ({ value: String(seconds), label: period(seconds) }))}
        value={String(form.seconds)}
        onChange={(seconds) => change({ seconds: Number(seconds) })}
      />
    </>
  );
}

export function ConditionFields(props: FieldsProps) {
  const { form, errors, change } = props;
  const onResults = isAboutResults(form);
  return (
    <fieldset>
      <legend>{t('rules_conditions')}</legend>
      <p class="muted small">{t('rules_conditions_hint')}</p>
      <Disclosure summary={t('rules_by_risk')} open={form.risk.length > 0}>
        <Checklist
          label={t('rules_any_of')}
          all={RISKS}
          ticked={form.risk}
          nameOf={(risk) => capitalized(RISK_WORDS[risk])}
          onChange={(risk) => change({ risk })}
        />
      </Disclosure>
      <Disclosure key={onResults} summary={t('rules_by_signal')} open={onResults || form.signals.length > 0}>
        <SignalFields {...props} />
      </Disclosure>
      {!onResults && (
        <>
          <Disclosure summary={t('rules_by_argument')} open={form.comparisons.length > 0}>
            <ComparisonFields form={form} errors={errors} onChange={(comparisons) => change({ comparisons })} />
          </Disclosure>
          <Disclosure summary={t('rules_by_rate')} open={form.calls !== ''}>
            <RateFields {...props} />
          </Disclosure>
        </>
      )}
    </fieldset>
  );
}
