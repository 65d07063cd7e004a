import { useState } from 'preact/hooks';
import type { Policy } from '../../policy/policy';
import { RISKS } from '../../protocol/tool';
import { Button } from '../kit/buttons';
import { SelectField, TextField } from '../kit/fields';
import { Disclosure, Section } from '../kit/section';
import { activeTab } from '../kit/state';
import { t } from '../kit/text';
import { Checklist } from './checklist';
import { signalName } from './names';
import { callIn, SUPPOSABLE, type TesterErrors, type TesterForm } from './tester-form';
import { type Tested, TesterResult } from './tester-result';

function Tester({ policy }: { policy: Policy }) {
  const [form, setForm] = useState<TesterForm>(() => {
    const site = activeTab.peek()?.documents[0]?.place.origin ?? '';
    return { site, tool: '', input: '', embedder: '', risk: '', supposed: [], calls: '' };
  });
  const [errors, setErrors] = useState<TesterErrors>({});
  const [tested, setTested] = useState<Tested>();

  function change(part: Partial<TesterForm>): void {
    setForm((old) => ({ ...old, ...part }));
    setTested(undefined);
  }

  async function test(): Promise<void> {
    const [{ errors, call, isByName }, { factsOf }] = await Promise.all([callIn(form), import('./tester-facts')]);
    setErrors(errors);
    setTested(call && { ...factsOf(call), isByName });
  }

  const text = (name: 'site' | 'tool' | 'input' | 'embedder' | 'calls') => ({
    label: t(`rules_tester_${name}`),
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
      <Disclosure summary={t('rules_tester_more')}>
        <SelectField<TesterForm['risk']>
          label={t('rules_tester_risk')}
          options={[{ value: '', label: t('rules_tester_judged') }, ...risks]}
          value={form.risk}
          onChange={(risk) => change({ risk })}
        />
        <TextField {...text('embedder')} />
        <TextField {...text('calls')} placeholder="0" />
        <Checklist
          label={t('rules_tester_suppose')}
          all={SUPPOSABLE}
          ticked={form.supposed}
          nameOf={signalName}
          onChange={(supposed) => change({ supposed })}
        />
      </Disclosure>
      <Button kind="primary" onPress={test}>
        {t('rules_tester_run')}
      </Button>
      <div class="stack" role="status">
        {tested && <TesterResult policy={policy} {...tested} />}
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
