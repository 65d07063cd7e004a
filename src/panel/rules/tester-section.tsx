import { useState } from 'preact/hooks';
import type { Policy } from '../../policy/policy';
import type { SignalType } from '../../protocol/signals';
import { RISKS } from '../../protocol/tool';
import { Button } from '../kit/buttons';
import { SelectField, TextField } from '../kit/fields';
import { Disclosure, Section } from '../kit/section';
import { activeTab } from '../kit/state';
import { t } from '../kit/text';
import { Checklist } from './checklist';
import { signalName } from './names';
import { type TesterErrors, type TesterForm, trialIn } from './tester-form';
import { TrialResult, type Tried } from './trial-result';

const SUPPOSABLE: SignalType[] = ['input.carried_data', 'definition.changed', 'tab.flagged_result'];

function Tester({ policy }: { policy: Policy }) {
  const [form, setForm] = useState<TesterForm>(() => {
    const site = activeTab.peek()?.documents[0]?.place.origin ?? '';
    return { site, tool: '', input: '', embedder: '', risk: '', supposed: [], calls: '' };
  });
  const [errors, setErrors] = useState<TesterErrors>({});
  const [tried, setTried] = useState<Tried>();

  function change(part: Partial<TesterForm>): void {
    setForm((old) => ({ ...old, ...part }));
    setTried(undefined);
  }

  async function test(): Promise<void> {
    const [{ errors, trial, isByName }, { trialFacts }] = await Promise.all([trialIn(form), import('./trial')]);
    setErrors(errors);
    setTried(trial && { ...trialFacts(trial), isByName });
  }

  const text = (name: 'site' | 'tool' | 'input' | 'embedder' | 'calls') => ({
    label: t(`rules_trial_${name}`),
    value: form[name],
    error: errors[name],
    onChange: (value: string) => change({ [name]: value }),
  });
  const risks = RISKS.map((risk) => ({ value: risk, label: t(`kit_risk_${risk}`) }));
  return (
    <>
      <TextField {...text('site')} placeholder="shop.example.com" />
      <TextField {...text('tool')} placeholder="place_order" />
      <TextField {...text('input')} placeholder='{"amount": 250}' rows={3} />
      <Disclosure summary={t('rules_trial_more')}>
        <SelectField<TesterForm['risk']>
          label={t('rules_trial_risk')}
          options={[{ value: '', label: t('rules_trial_judged') }, ...risks]}
          value={form.risk}
          onChange={(risk) => change({ risk })}
        />
        <TextField {...text('embedder')} />
        <TextField {...text('calls')} placeholder="0" />
        <Checklist
          label={t('rules_trial_suppose')}
          all={SUPPOSABLE}
          ticked={form.supposed}
          nameOf={signalName}
          onChange={(supposed) => change({ supposed })}
        />
      </Disclosure>
      <Button kind="primary" onPress={test}>
        {t('rules_trial_run')}
      </Button>
      <div class="stack" role="status">
        {tried && <TrialResult policy={policy} {...tried} />}
        {(errors.embedder || errors.calls) && <p class="field-error">{t('rules_error_form')}</p>}
      </div>
    </>
  );
}

export function TesterSection({ policy }: { policy: Policy }) {
  return (
    <Section title={t('rules_tester')}>
      <Disclosure summary={t('rules_tester_open')}>
        <Tester policy={policy} />
      </Disclosure>
    </Section>
  );
}
