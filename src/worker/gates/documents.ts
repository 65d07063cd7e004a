import { type Browser, browser } from 'wxt/browser';
import type { GateTask, ToGate, Wake } from '../../protocol/gate-port';
import type { DocumentView } from '../../protocol/panel-state';
import type { Identity } from './identity';
import type { KnownTool } from './known-tool';

/** A document whose gate is connected. The gate tells all of this again to each new worker. */
export type GateDocument = Identity & {
  url: string;
  tools: Map<string, KnownTool>;
  /** The last few that the page took away. */
  withdrawn: Map<string, KnownTool>;
  /** Grows whenever `tools` or what the rules hide of them changes. */
  revision: number;
  hidden: Set<string>;
  unguarded: DocumentView['unguarded'];
  routed: boolean;
  workingSet: string[];
  closed: boolean;
  send(message: ToGate): void;
  /** Gives `undefined` if the gate has gone or takes too long. The reply is not yet parsed. */
  ask(task: GateTask): Promise<unknown>;
  /** Waits until `tools` is whole: a call is sent ahead of the rest of the catalog. False if that fails. */
  sync(): Promise<boolean>;
  /** For the server, which owns the port. */
  answered(id: number, value: unknown): void;
};

const TASK_MS = 10_000;
const CONNECT_MS = 5000;

export type Documents = ReturnType<typeof createDocuments>;

function createDocument(
  identity: Identity,
  port: Browser.runtime.Port,
  waiting: Map<number, (value: unknown) => void>,
) {
  let count = 0;
  const document: GateDocument = {
    ...identity,
    url: '',
    tools: new Map(),
    withdrawn: new Map(),
    revision: 0,
    hidden: new Set(),
    unguarded: [],
    routed: false,
    workingSet: [],
    closed: false,
    send(message) {
      try {
        port.postMessage(message);
      } catch {
        // Its disconnect event is on the way.
      }
    },
    ask(task) {
      if (document.closed) return Promise.resolve(undefined);
      const id = ++count;
      const timer = setTimeout(() => document.answered(id, undefined), TASK_MS);
      document.send({ type: 'task', id, task });
      return new Promise((resolve) => waiting.set(id, resolve)).finally(() => clearTimeout(timer));
    },
    sync: async () => (await document.ask({ do: 'sync' })) !== undefined,
    answered(id, value) {
      waiting.get(id)?.(value);
      waiting.delete(id);
    },
  };
  return document;
}

export function wake(
  tabId: number,
  message: Wake,
  target: { frameId?: number; documentId?: string } = {},
): Promise<boolean> {
  return browser.tabs.sendMessage(tabId, message, target).then(
    () => true,
    () => false,
  );
}

export function createDocuments() {
  const documents = new Map<string, GateDocument>();
  const listeners = new Set<(document: GateDocument) => void>();

  function changed(document: GateDocument): void {
    for (const listener of [...listeners]) listener(document);
  }

  return {
    changed,
    all: () => [...documents.values()],
    get: (id: string) => documents.get(id),
    inTab: (tabId: number) => [...documents.values()].filter((document) => document.tabId === tabId),
    onChange: (listener: (document: GateDocument) => void) => void listeners.add(listener),

    /** The document is known to others from `greet` on, once its gate has said hello. */
    connect(identity: Identity, port: Browser.runtime.Port) {
      const waiting = new Map<number, (value: unknown) => void>();
      const document = createDocument(identity, port, waiting);
      return {
        document,
        greet(): void {
          if (!document.closed) documents.set(document.id, document);
          changed(document);
        },
        close(): void {
          document.closed = true;
          for (const id of [...waiting.keys()]) document.answered(id, undefined);
          if (documents.get(document.id) === document) documents.delete(document.id);
          changed(document);
        },
      };
    },

    /** The document, after waking its gate if this worker has not heard from it. Nothing if it is gone. */
    async reach(tabId: number, documentId: string): Promise<GateDocument | undefined> {
      if (documents.has(documentId)) return documents.get(documentId);
      const { promise, resolve } = Promise.withResolvers<void>();
      const listener = (document: GateDocument) => document.id === documentId && resolve();
      const timer = setTimeout(resolve, CONNECT_MS);
      listeners.add(listener);
      wake(tabId, 'connect', { documentId }).then((isThere) => isThere || resolve());
      await promise;
      clearTimeout(timer);
      listeners.delete(listener);
      return documents.get(documentId);
    },
  };
}
