// Where the log goes, what of it goes there, and how much still waits.
import { signal } from '@preact/signals';
import { useState } from 'preact/hooks';
import { type CollectorForm, collectorOf, type ForwardingView } from '../../protocol/forwarding';
import { Badge } from '../kit/badges';
import { Button, TrustedButton } from '../kit/buttons';
import { Checkbox, TextField } from '../kit/fields';
import { formatNumber, formatTime } from '../kit/format';
import { openSection } from '../kit/navigation';
import { Notice } from '../kit/notice';
import { Origin } from '../kit/origin';
import { Disclosure, Section } from '../kit/section';
import { send } from '../kit/send';
import { log, panelState } from '../kit/state';
import { plural, rich, t } from '../kit/text';

const EMPTY: CollectorForm = { address: '', headers: '', inputs: false, results: false };

/** It outlives a look at another view. */
const draft = signal(EMPTY);

export function ForwardingSection() {
  if (!panelState.value) return null;
  const { forwarding } = panelState.value;
  return (
    <Section
      name="forwarding"
      title={t('forwarding_title')}
      action={forwarding?.isManaged && <Badge tone="info">{t('forwarding_managed')}</Badge>}
    >
      {forwarding ? <Status forwarding={forwarding} /> : <p class="muted">{t('forwarding_off')}</p>}
      {!forwarding?.isManaged && (
        <Disclosure key={String(!forwarding)} summary={t(forwarding ? 'forwarding_change' : 'forwarding_set_up')}>
          <Form />
        </Disclosure>
      )}
    </Section>
  );
}

function sharedText({ inputs, results }: Pick<CollectorForm, 'inputs' | 'results'>): string {
  if (inputs) return t(results ? 'forwarding_with_both' : 'forwarding_with_inputs');
  return t(results ? 'forwarding_with_results' : 'forwarding_with_neither');
}

function Status({ forwarding }: { forwarding: ForwardingView }) {
  const { origin, sent, sentAt, rejected, fault, isManaged } = forwarding;
  const isCutOff = fault?.cause === 'unreachable' && panelState.value?.hasSiteAccess === false;
  const backlog = Math.max(0, (log.value?.head ?? 0) - sent);
  return (
    <>
      <p>{rich('forwarding_goes_to', <Origin origin={origin} />)}</p>
      <p class="muted small">
        {t('forwarding_what')} {sharedText(forwarding)}
      </p>
      <p>
        {backlog ? plural('forwarding_backlog', backlog) : t('forwarding_all_sent')}{' '}
        {sentAt && <span class="muted">{t('forwarding_last_sent', formatTime(sentAt))}</span>}
      </p>
      {rejected > 0 && <Notice tone="warn">{t('forwarding_rejected', formatNumber(rejected))}</Notice>}
      {fault && (
        <Notice tone="warn">
          {t(`forwarding_fault_${isCutOff ? 'no_access' : fault.cause}`, String(fault.status))}{' '}
          {t('forwarding_next_try', formatTime(fault.retryAt))}
        </Notice>
      )}
      {(fault || !isManaged) && (
        <div class="row">
          {fault && <Button onPress={() => send({ type: 'retry_forwarding' })}>{t('forwarding_retry')}</Button>}
          {!isManaged && (
            <TrustedButton onPress={() => send({ type: 'set_collector', form: null }, t('forwarding_stopped'))}>
              {t('forwarding_stop')}
            </TrustedButton>
          )}
        </div>
      )}
    </>
  );
}

function Form() {
  const [problem, setProblem] = useState<string>();
  const form = draft.value;
  function edit(part: Partial<CollectorForm>): void {
    draft.value = { ...form, ...part };
    setProblem(undefined);
  }
  async function start(): Promise<void> {
    const collector = collectorOf(form);
    if (typeof collector === 'string') setProblem(collector);
    else if ((await send({ type: 'set_collector', form }, t('forwarding_started'))).ok) draft.value = EMPTY;
  }
  return (
    <>
      <TextField
        label={t('forwarding_address')}
        placeholder="https://otel.example.com:4318"
        hint={t('forwarding_address_hint')}
        value={form.address}
        onChange={(address) => edit({ address })}
      />
      <TextField
        label={t('forwarding_headers')}
        hint={t('forwarding_headers_hint')}
        rows={2}
        value={form.headers}
        onChange={(headers) => edit({ headers })}
      />
      <Checkbox label={t('forwarding_inputs')} value={form.inputs} onChange={(inputs) => edit({ inputs })} />
      <Checkbox label={t('forwarding_results')} value={form.results} onChange={(results) => edit({ results })} />
      <p class="muted small">
        {t('forwarding_from_start')} {t('forwarding_what')} {sharedText(form)}
      </p>
      {problem && (
        <Notice tone="danger" alert>
          {problem}
        </Notice>
      )}
      <TrustedButton kind="primary" onPress={start}>
        {t('forwarding_start')}
      </TrustedButton>
    </>
  );
}

/** For the head of Activity, because the section stands below a page of the log. */
export function ForwardingLink() {
  return (
    <Button kind="link" onPress={() => openSection('forwarding')}>
      {t(panelState.value?.forwarding?.fault ? 'forwarding_link_failing' : 'settings_link_forwarding')}
    </Button>
  );
}

/** For the first screen, so that nobody has to look for it. */
export function ForwardingLine() {
  const forwarding = panelState.value?.forwarding;
  if (!forwarding) return null;
  return (
    <p class="muted small">
      {rich(
        forwarding.isManaged ? 'forwarding_line_managed' : 'forwarding_line',
        <Origin origin={forwarding.origin} brief />,
      )}{' '}
      <Button kind="link" onPress={() => openSection('forwarding')}>
        {t('forwarding_details')}
      </Button>
    </p>
  );
}
