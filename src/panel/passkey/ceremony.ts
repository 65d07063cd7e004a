// One use of the passkey, from the person's press until the worker's reply. It is tried in the panel first. While it
// waits and after it has failed, the person can move it to a window, so no failure locks them out.
import { effect, signal } from '@preact/signals';
import type { Reply } from '../../protocol/panel-state';
import { freeButtons } from '../kit/busy';
import { waitingCards } from '../kit/state';
import { t } from '../kit/text';
import type { Purpose } from './purpose';
import { panelSigner, type Signer, windowSigner } from './signer';
import { causeOf } from './webauthn';

type Place = 'panel' | 'window';
type Stage = { is: Place } | { is: 'failed'; cause?: string };

export type Ceremony = { purpose: Purpose; stage: Stage; moveToWindow(): void; cancel(): void };

/** There is one at a time, as in the browser. */
export const ceremony = signal<Ceremony>();

export const CANCELLED = 'passkey_cancelled';

/** After this long, the person may not remember what they pressed. */
const OFFER_LIFE_MS = 5 * 60_000;

/** Cancels once the press no longer stands for what the panel shows: its card has gone, or a field was changed. */
function cancelWhenOutdated(purpose: Purpose, cancel: () => void, until: AbortSignal): void {
  document.addEventListener('input', cancel, { signal: until });
  if (purpose.is !== 'approval') return;
  const isWaiting = ({ id }: { id: string }) => waitingCards.value.some((card) => card.id === id);
  const stop = effect(() => {
    if (!purpose.calls.every(isWaiting)) cancel();
  });
  if (until.aborted) stop();
  else until.addEventListener('abort', stop);
}

/**
 * Runs `attempt` until the worker has answered it or the person gives up. Cancelling stops only the signer: a command
 * that has gone out with its assertion is waited for, so the reply is always what happened.
 */
export async function withPasskey(
  purpose: Purpose,
  attempt: (signer: Signer, place: Place) => Promise<Reply>,
): Promise<Reply> {
  ceremony.peek()?.cancel();
  const whole = new AbortController();
  const cancel = () => whole.abort();
  cancelWhenOutdated(purpose, cancel, whole.signal);

  for (let place: Place = 'panel'; !whole.signal.aborted; place = 'window') {
    const turn = new AbortController();
    const ended = AbortSignal.any([whole.signal, turn.signal]);
    const show = (stage: Stage) => (ceremony.value = { purpose, stage, moveToWindow: () => turn.abort(), cancel });
    show({ is: place });
    const signing = new AbortController();
    const stopped = AbortSignal.any([ended, signing.signal]);
    let cause: string | undefined;
    try {
      const reply = await attempt(place === 'panel' ? panelSigner(stopped) : windowSigner(purpose, stopped), place);
      if (reply.ok || reply.code !== 'passkey_refused') return finish(reply);
      cause = t('passkey_unverified');
    } catch (error) {
      cause = causeOf(error);
    } finally {
      signing.abort();
    }
    if (ended.aborted) continue;
    show({ is: 'failed', cause });
    freeButtons();
    const expiry = setTimeout(cancel, OFFER_LIFE_MS);
    await new Promise((resolve) => ended.addEventListener('abort', resolve));
    clearTimeout(expiry);
  }
  return finish({ ok: false, code: CANCELLED, message: t('kit_passkey_cancelled') });

  function finish(reply: Reply): Reply {
    cancel();
    if (ceremony.peek()?.cancel === cancel) ceremony.value = undefined;
    return reply;
  }
}
