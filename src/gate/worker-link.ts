import type { Browser } from 'wxt/browser';
import type { FromGate } from '../protocol/gate-messages';
import { GATE_PORT, type GateTask, type Listing, type ToGate, type Wake } from '../protocol/gate-port';
import type { GateRefusal } from '../protocol/gate-refusals';
import type { HoldOrder } from '../protocol/hold';

/** The polyfill would be a quarter of this script's size, so the gate uses the bare API. */
declare const chrome: typeof Browser;

export type Question = FromGate extends infer M
  ? M extends unknown
    ? 'id' extends keyof M
      ? Omit<M, 'id'>
      : never
    : never
  : never;

export class LinkError extends Error {
  constructor(readonly code: GateRefusal) {
    super(code);
  }
}

type Listeners = {
  /** A new connection: the worker knows nothing of this document yet. */
  connected(): void;
  catalogWanted(): void;
  listing(listing: Listing): void;
  task(task: GateTask): unknown;
};

/** Longer than a cold start on a busy machine, and well short of the minute after which clients give up. */
const PATIENCE_MS = 15_000;
/** How many workers in a row may stop without replying. */
const TRIES = 4;

export type WorkerLink = ReturnType<typeof createWorkerLink>;

/** One listener for both, because each page pays for adding one. */
export function onWorkerMessage(onHold: (hold: HoldOrder['hold']) => void, onWake: (wake: Wake) => void): void {
  chrome.runtime.onMessage.addListener((message: Wake | HoldOrder, _sender, respond) => {
    if (typeof message === 'string') onWake(message);
    else onHold(message.hold);
    respond(true);
  });
}

/** The port to the worker. The worker stops when idle, so the port is opened again whenever there is something to say. */
export function createWorkerLink(listeners: Listeners) {
  const waiting = new Map<
    number,
    { resolve(value: unknown): void; reject(error: LinkError): void; onListed?(): void }
  >();
  let port: Browser.runtime.Port | undefined;
  let hidden = false;
  let count = 0;
  /** How many workers in a row have stopped with something unanswered. */
  let failures = 0;

  function drop(code: GateRefusal): void {
    port = undefined;
    const lost = [...waiting.values()];
    waiting.clear();
    for (const { reject } of lost) reject(new LinkError(code));
  }

  async function receive(from: Browser.runtime.Port, message: ToGate): Promise<void> {
    if (message.type === 'listing') listeners.listing(message.listing);
    else if (message.type === 'catalog_wanted') listeners.catalogWanted();
    else if (message.type === 'nothing_to_hide') waiting.get(message.id)?.onListed?.();
    else if (message.type === 'reply') {
      for (const id of message.confirmed ?? []) waiting.get(id)?.resolve(null);
      waiting.get(message.id)?.resolve(message.value);
    } else {
      const value = await listeners.task(message.task);
      if (from === port && message.id) from.postMessage({ type: 'reply', id: message.id, value: value ?? null });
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
      if (port !== opened) return;
      // Otherwise the worker was idle. This one may not have finished with the greeting or the catalog.
      const wasCutOff = waiting.size > 0 && ++failures < TRIES;
      drop('worker_unreachable');
      if (wasCutOff) tell();
    });
    listeners.connected();
    return opened;
  }

  function askOnce<T>(question: Question, extraMs = 0, onListed?: () => void): Promise<T> {
    const id = ++count;
    let timer: number;
    return new Promise<T>((resolve, reject) => {
      open().postMessage({ ...question, id });
      waiting.set(id, { resolve: resolve as (value: unknown) => void, reject, onListed });
      timer = window.setTimeout(() => reject(new Error('Timeout')), PATIENCE_MS + extraMs);
    }).finally(() => {
      clearTimeout(timer);
      if (waiting.delete(id) && !waiting.size) failures = 0;
    });
  }

  /** Says something that needs no reply, if the worker can be reached. Without a message, it only connects. */
  function tell(message?: FromGate): void {
    try {
      const opened = open();
      if (message) opened.postMessage(message);
    } catch {
      // The next connection starts with all that matters.
    }
  }

  /** Runs `attempt` on an open port, and again on the next one if the worker stops before it has settled. */
  async function withRetries<T>(attempt: () => T | Promise<T>): Promise<T> {
    for (let tries = 1; ; tries++) {
      try {
        open();
        return await attempt();
      } catch (error) {
        if (tries === TRIES || !(error instanceof LinkError && error.code === 'worker_unreachable')) throw error;
      }
    }
  }

  return {
    tell,
    askOnce,
    withRetries,
    isOpen: () => !!port,

    /** A port does not survive the back/forward cache, and does not say so. */
    setHidden(value: boolean): void {
      hidden = value;
      if (!hidden) return;
      if (chrome.runtime?.id) port?.disconnect();
      drop('page_not_ready');
    },
  };
}
