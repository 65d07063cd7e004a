// The passkey window. It signs what the side panel hands it, and has no line to the worker, which would refuse it.
import { signal } from '@preact/signals';
import { render } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { TrustedButton } from '../kit/buttons';
import { Icon } from '../kit/icon';
import { Notice } from '../kit/notice';
import { Empty, Loading } from '../kit/states';
import { t } from '../kit/text';
import { PurposeText } from './purpose';
import { causeOf, createPasskey, signChallenge } from './webauthn';
import { type FromWindow, type Job, lineName } from './window-messages';
import './window.css';

const job = signal<Job | 'none'>();

export function startPasskeyWindow(root: HTMLElement): void {
  const name = lineName(location.hash.slice(1));
  const channel = new BroadcastChannel(name);
  const tell = (message: FromWindow) => channel.postMessage(message);
  channel.onmessage = ({ data }: MessageEvent<Job>) => {
    job.value = data;
  };
  tell({ type: 'ready' });
  // The lock comes free when the panel is done or closed. Nobody holds it for a page that the panel did not open.
  void navigator.locks.request(name, () => {
    if (location.hash) close();
    job.value = 'none';
  });
  render(<Page tell={tell} />, root);
}

function Page({ tell }: { tell: (message: FromWindow) => void }) {
  const current = job.value;
  return (
    <main class="stack passkey-window">
      <h1 class="row">
        <Icon name="key" />
        {t('passkey_window_title')}
      </h1>
      {!current && <Loading />}
      {current === 'none' && <Empty title={t('passkey_window_idle')}>{t('passkey_window_idle_hint')}</Empty>}
      {typeof current === 'object' && <Step key={current.challenge?.nonce} job={current} tell={tell} />}
    </main>
  );
}

function Step({ job: { purpose, challenge }, tell }: { job: Job; tell: (message: FromWindow) => void }) {
  const [failure, setFailure] = useState<{ cause?: string }>();
  const running = useRef<AbortController | undefined>(undefined);
  const section = useRef<HTMLElement>(null);
  useEffect(() => section.current?.querySelector('button')?.focus(), []);

  /** A second press starts afresh, in case the first one hangs. */
  async function run(): Promise<void> {
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    setFailure(undefined);
    try {
      if (challenge) tell({ type: 'signed', assertion: await signChallenge(challenge, signal) });
      else tell({ type: 'created', passkey: await createPasskey(signal) });
    } catch (error) {
      if (!signal.aborted) setFailure({ cause: causeOf(error) });
    }
  }

  return (
    <section class="box stack" ref={section}>
      <PurposeText purpose={purpose} />
      {purpose.is === 'enrolment' && <p>{t(challenge ? 'passkey_window_prove' : 'passkey_window_make')}</p>}
      <TrustedButton kind="primary" onPress={() => void run()}>
        {t(challenge ? 'passkey_window_sign' : 'passkey_window_create')}
      </TrustedButton>
      {failure && (
        <Notice tone="danger" alert>
          <p>
            {t('passkey_window_failed')} {failure.cause}
          </p>
        </Notice>
      )}
      <p class="muted small">{t('passkey_window_limits')}</p>
    </section>
  );
}
