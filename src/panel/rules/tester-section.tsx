import { signal } from '@preact/signals';
import { useState } from 'preact/hooks';
import type { Policy } from '../../policy/policy';
import { originsOf } from '../../policy/seen';
import { isTestedCall, SUPPOSABLE } from '../../protocol/test-call';
import { RISKS } from '../../protocol/tool';
import { Button } from '../kit/buttons';
import { SelectField, TextField } from '../kit/fields';
import { readyValue, useQuery } from '../kit/query';
import { Disclosure, Section } from '../kit/section';
import { sendQuietly } from '../kit/send';
import { activeTab, panelState } from '../kit/state';
import { ErrorState } from '../kit/states';
import { t } from '../kit/text';
import { Checklist } from './checklist';
import { signalName } from './names';
import { SiteOffers, ToolOffers } from './offers';
import { seenTools, updateRecent } from './recent';
import { originMeant } from './tester/origin-meant';
import { callIn, type TesterErrors, type TesterForm } from './tester/tester-form';
import { TesterResult } from './tester/tester-result';

const EMPTY: TesterForm = { site: '', tool: '', input: '', embedder: '', agent: '', risk: '', supposed: [], calls: '' };

/** What the person has typed. It outlives the closing of the tester. */
const typed = signal<Partial<TesterForm>>({});

function knownOrigins(): string[] {
  const paused = panelState.peek()?.pauses.map(({ origin }) => origin) ?? [];
  return [...originsOf(seenTools.peek() ?? []), ...paused];
}

function Tester({ policy }: { policy: Policy }) {
  const [inFront] = useState(() => activeTab.peek()?.documents[0]?.place.origin ?? '');
  const form: TesterForm = { ...EMPTY, site: inFront, ...typed.value };
  const [{ errors, command }, setAsked] = useState<ReturnType<typeof callIn>>({ errors: {} });
  // The answer follows the rules, pauses and grants, so that it is never out of date.
  const query = useQuery(
    async () => command && { command, reply: await sendQuietly(command) },
    [command, policy, panelState.value],
  );
  const answered = readyValue(query);
  const reply = answered?.command === command ? answered?.reply : undefined;
  const tested: unknown = reply?.ok && reply.value;

  function change(part: Partial<TesterForm>): void {
    typed.value = { ...typed.value, ...part };
    setAsked({ errors });
  }

  async function test(): Promise<void> {
    await updateRecent();
    setAsked(callIn(form, knownOrigins()));
  }

  const text = (name: Exclude<keyof TesterErrors, 'risk' | 'supposed'>) => ({
    label: t(`rules_tester_${name}`),
    value: form[name],
    error: errors[name],
    onChange: (value: string) => change({ [name]: value }),
  });
  const risks = RISKS.map((risk) => ({ value: risk, label: t(`kit_risk_${risk}`) }));
  const origin = originMeant(form.site, knownOrigins()) ?? '';
  return (
    <>
      <TextField {...text('site')} placeholder="shop.example.com" />
      {!knownOrigins().includes(origin) && <SiteOffers typed={form.site} onChange={(site) => change({ site })} />}
      <TextField {...text('tool')} placeholder="place_order" />
      <ToolOffers origins={origin} typed={form.tool} onChange={(tool) => change({ tool })} />
      <TextField {...text('input')} placeholder='{"amount": 250}' rows={3} />
      <Disclosure summary={t('rules_tester_more')}>
        <SelectField<TesterForm['risk']>
          label={t('rules_tester_risk')}
          options={[{ value: '', label: t('rules_tester_judged') }, ...risks]}
          value={form.risk}
          onChange={(risk) => change({ risk })}
        />
        <TextField {...text('embedder')} />
        <TextField {...text('agent')} />
        <TextField {...text('calls')} placeholder={t('rules_tester_real_calls')} />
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
        {isTestedCall(tested) && <TesterResult tested={tested} />}
        {reply?.ok === false && <ErrorState message={reply.message} />}
        {(errors.embedder || errors.agent || errors.calls) && <p class="field-error">{t('rules_error_form')}</p>}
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
