import type { Browser } from 'wxt/browser';
import type { FromGate } from '../protocol/gate-messages';
import { GATE_PORT, type GateTask, type Listing, type ToGate, type Wake } from '../protocol/gate-port';
import type { GateRefusal } from '../protocol/gate-refusals';

/** The polyfill would be a quarter of this script's size, so the gate uses the bare API. */
declare const chrome: typeof Browser;

type Question = FromGate extends infer M ? (M extends { id: number } ? Omit<M, 'id'> : never) : never;

export class LinkError extends Error {
  constructor(readonly code: GateRefusal) {
    super(code);
  }
}

type Listeners = {
  /** A new connection: the worker knows nothing of this document yet. */
  connected(): void;
  listing(listing: Listing): void;
  task(task: GateTask): unknown;
};

/** Longer than a cold start on a busy machine, and well short of the minute after which clients give up. */
const PATIENCE_MS = 15_000;

export type WorkerLink = ReturnType<typeof createWorkerLink>;

export function onWake(listener: (wake: Wake) => void): void {
  chrome.runtime.onMessage.addListener((message, _sender, respond) => {
    listener(message);
    respond(true);
  });
}

/** The port to the worker. The worker stops when idle, so the port is opened again whenever there is something to say. */
export function createWorkerLink(listeners: Listeners) {
  const waiting = new Map<number, { resolve(value: unknown): void; reject(error: LinkError): void }>();
  let port: Browser.runtime.Port | undefined;
  let hidden = false;
  let count = 0;

  function drop(code: GateRefusal): void {
    port = undefined;
    const lost = [...waiting.values()];
    waiting.clear();
    for (const { reject } of lost) reject(new LinkError(code));
  }

  async function receive(from: Browser.runtime.Port, message: ToGate): Promise<void> {
    if (message.type === 'listing') listeners.listing(message.listing);
    else if (message.type === 'reply') {
      for (const id of message.confirmed ?? []) waiting.get(id)?.resolve(null);
      waiting.get(message.id)?.resolve(message.value);
    } else {
      const value = await listeners.task(message.task);
      if (from === port) from.postMessage({ type: 'reply', id: message.id, value: value ?? null });
    }
  }

  function open(): Browser.runtime.Port {
    if (!chrome.runtime?.id) throw new LinkError('extension_gone');
    // The browser would name the page that is still on show as the top of a prerendered one.
    if (hidden || Reflect.get(document, 'prerendering')) throw new LinkError('page_not_ready');
    if (port) return port;
    const opened = chrome.runtime.connect({ name: GATE_PORT });
    port = opened;
    opened.onMessage.addListener((message) => receive(opened, message));
    opened.onDisconnect.addListener(() => {
      // Reading it keeps the browser from logging it in the page's console.
      void chrome.runtime?.lastError;
      if (port === opened) drop('worker_unreachable');
    });
    listeners.connected();
    return opened;
  }

  function askOnce<T>(question: Question, patience: number): Promise<T> {
    const id = ++count;
    let timer: number;
    return new Promise<T>((resolve, reject) => {
      open().postMessage({ ...question, id });
      waiting.set(id, { resolve: resolve as (value: unknown) => void, reject });
      timer = window.setTimeout(() => reject(new Error('Timeout')), patience);
    }).finally(() => {
      clearTimeout(timer);
      waiting.delete(id);
    });
  }

  return {
    isOpen: () => !!port,

    /** Says something that needs no reply, if the worker can be reached. */
    tell(message?: FromGate): void {
      try {
        const opened = open();
        if (message) opened.postMessage(message);
      } catch {
        // The next connection starts with all that matters.
      }
    },

    /** If the worker stops before it replies, the question is put once more; `before` runs ahead of each try. */
    async ask<T>(question: Question, { extraMs = 0, before = () => {} } = {}): Promise<T> {
      const attempt = (again?: true) => {
        open();
        before();
        return askOnce<T>({ ...question, again } as Question, PATIENCE_MS + extraMs);
      };
      try {
        return await attempt();
      } catch (error) {
        if (error instanceof LinkError && error.code === 'worker_unreachable') return attempt(true);
        throw error;
      }
    },

    askOnce: (question: Question) => askOnce(question, PATIENCE_MS),

    /** A port does not survive the back/forward cache, and does not say so. */
    setHidden(value: boolean): void {
      hidden = value;
      if (!hidden) return;
      if (chrome.runtime?.id) port?.disconnect();
      drop('page_not_ready');
    },
  };
}
