import { browser } from 'wxt/browser';
import { NO_FRAME, type Page } from '../../calls/call';
import type { Wake } from '../../protocol/gate-port';
import type { Gate, GateDocument } from './gate';

const CONNECT_MS = 5000;

export type Documents = ReturnType<typeof createDocuments>;

/** False if there is no gate there. */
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

/** The gates that have greeted this worker, and their documents. `gone` is told of one that was sought and is not there. */
export function createDocuments(gone: (documentId: string) => void) {
  /** By connection. */
  const gates = new Map<string, Gate>();
  const documents = new Map<Gate, GateDocument>();
  const sought = new Map<string, Promise<Gate | undefined>>();
  const listeners = new Set<(gate: Gate) => void>();
  const gateOf = (documentId: string) => [...gates.values()].find(({ id, closed }) => id === documentId && !closed);
  const isOfPage = ({ closed, frameId }: Gate) => !closed && frameId !== NO_FRAME;
  const all = () => [...documents.values()].filter(({ gate }) => isOfPage(gate));

  function changed(gate: Gate): void {
    for (const listener of [...listeners]) listener(gate);
  }

  function until<T>(find: () => T | undefined, isHopeless: () => boolean): Promise<T | undefined> {
    return new Promise((resolve) => {
      const look = () => {
        if (find() === undefined && !isHopeless()) return;
        listeners.delete(look);
        resolve(find());
      };
      listeners.add(look);
      look();
    });
  }

  /**
   * Asks whichever document stands in the page's frame, since one in the back/forward cache would never answer.
   * A top page that is frozen or shows a dialog answers late, and has not gone for that. A frame may be in the cache
   * along with its parent, so it has only a moment.
   */
  async function seek({ tabId, frameId, documentId }: Page): Promise<Gate | undefined> {
    const inFrame = () =>
      [...gates.values()].find((gate) => gate.tabId === tabId && gate.frameId === frameId && !gate.closed);
    const { promise: hopeless, resolve: giveUp } = Promise.withResolvers<undefined>();
    let isOver = false;
    if (frameId !== 0) setTimeout(giveUp, CONNECT_MS);
    wake(tabId, 'connect', { frameId }).then((isThere) => setTimeout(giveUp, isThere ? CONNECT_MS : 0));
    await Promise.race([until(inFrame, () => isOver), hopeless]);
    isOver = true;
    const gate = gateOf(documentId);
    if (!gate) gone(documentId);
    return gate;
  }

  return {
    changed,
    onChange: (listener: (gate: Gate) => void) => void listeners.add(listener),
    gates: () => [...gates.values()].filter(isOfPage),
    gate: (connection: string) => gates.get(connection),
    all,
    get: (id: string) => all().find((document) => document.id === id),

    greeted(gate: Gate): void {
      gates.set(gate.connection, gate);
      changed(gate);
    },
    put(document: GateDocument): void {
      if (!document.gate.closed) documents.set(document.gate, document);
      changed(document.gate);
    },
    remove(gate: Gate): void {
      gates.delete(gate.connection);
      documents.delete(gate);
    },

    /** The gate's document as it is now, or as soon as it is whole. Nothing if the gate closes first. */
    whole: (gate: Gate) =>
      until(
        () => documents.get(gate),
        () => gate.closed,
      ),

    /** The gate of the document that now stands in a page's frame, if that has one yet. */
    async successor({ tabId, frameId, documentId }: Page): Promise<Gate | undefined> {
      await wake(tabId, 'connect', { frameId });
      return [...gates.values()].find(
        (gate) => isOfPage(gate) && gate.tabId === tabId && gate.frameId === frameId && gate.id !== documentId,
      );
    },

    /** The gate of a page, after waking it if this worker has not heard from it. Nothing if it is gone or slow. */
    reach(page: Page): Promise<Gate | undefined> {
      const { documentId } = page;
      const known = gateOf(documentId) ?? sought.get(documentId);
      if (known) return Promise.resolve(known);
      const { promise, resolve } = Promise.withResolvers<Gate | undefined>();
      const limit = setTimeout(resolve, CONNECT_MS);
      sought.set(documentId, promise);
      seek(page).then((gate) => {
        clearTimeout(limit);
        sought.delete(documentId);
        resolve(gate);
      });
      return promise;
    },
  };
}
