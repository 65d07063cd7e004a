// The two places where a passkey can be used. Some providers never answer in a side panel, and do in a window.
import { browser } from 'wxt/browser';
import type { Assertion, Passkey } from '../../protocol/assertion';
import type { Challenge } from '../../protocol/panel-state';
import type { Purpose } from './purpose';
import { createPasskey, signChallenge } from './webauthn';
import { type FromWindow, fromWindowSchema, type Job, lineName } from './window-messages';

/** Both reject once the signer's `signal` is aborted. */
export type Signer = { create(): Promise<Passkey>; sign(challenge: Challenge): Promise<Assertion> };

/** Large enough for the browser's own passkey dialog, which is drawn within the window. */
const WINDOW_SIZE = { width: 520, height: 640 };

/** A provider that hangs may ignore the signal too. */
function unlessAborted<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason));
    work().then(resolve, reject);
  });
}

export function panelSigner(signal: AbortSignal): Signer {
  return {
    create: () => unlessAborted(signal, () => createPasskey(signal)),
    sign: (challenge) => unlessAborted(signal, () => signChallenge(challenge, signal)),
  };
}

/** Opens the window, which closes itself once `signal` is aborted or the panel is gone. Settles when it has closed. */
function showWindow(id: string, signal: AbortSignal): Promise<void> {
  return navigator.locks.request(lineName(id), { signal }, async () => {
    const opened = await browser.windows.create({
      ...WINDOW_SIZE,
      url: `${browser.runtime.getURL('/passkey.html')}#${id}`,
      type: 'popup',
      incognito: browser.extension.inIncognitoContext,
    });
    const { promise: closed, resolve } = Promise.withResolvers<void>();
    const onRemoved = (windowId: number) => windowId === opened?.id && resolve();
    browser.windows.onRemoved.addListener(onRemoved);
    await unlessAborted(signal, () => closed).finally(() => browser.windows.onRemoved.removeListener(onRemoved));
  });
}

/** The window opens with the first job, and serves the next one too, as an enrolment has two. */
export function windowSigner(purpose: Purpose, signal: AbortSignal): Signer {
  const id = crypto.randomUUID();
  let shown: Promise<void> | undefined;

  function ask<T>(job: Job, answerIn: (message: FromWindow) => T | false): Promise<T> {
    const channel = new BroadcastChannel(lineName(id));
    const answer = () =>
      new Promise<T>((resolve, reject) => {
        channel.onmessage = ({ data }) => {
          const message = fromWindowSchema.safeParse(data).data;
          if (message?.type === 'ready') channel.postMessage(job);
          const answer = message && answerIn(message);
          if (answer) resolve(answer);
        };
        channel.postMessage(job);
        shown ??= showWindow(id, signal);
        shown.then(() => reject(new DOMException('The window was closed.', 'AbortError')), reject);
      });
    return unlessAborted(signal, answer).finally(() => channel.close());
  }

  return {
    create: () => ask({ purpose }, (message) => message.type === 'created' && message.passkey),
    sign: (challenge) => ask({ purpose, challenge }, (message) => message.type === 'signed' && message.assertion),
  };
}
