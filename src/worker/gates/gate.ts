import type { Page } from '../../calls/call';
import type { GateTask, ToGate } from '../../protocol/gate-port';
import type { DocumentView } from '../../protocol/panel-state';
import { siteOf } from '../../protocol/site';
import { createTurns } from '../../store/turns';
import type { Identity } from './identity';
import type { OfferedTool } from './known-tool';

/** The worker's end of one connection to a gate. It has no tools: those belong to the document, once that is whole. */
export type Gate = ReturnType<typeof connectGate>;

/** A document with all its tools, as they were at one moment. A change of the catalog makes another. */
export type GateDocument = Identity & {
  gate: Gate;
  site: string;
  tools: ReadonlyMap<string, OfferedTool>;
  /** The last few that the page took away. */
  withdrawn: ReadonlyMap<string, OfferedTool>;
};

const TASK_MS = 10_000;
const CONFIRM_MS = 100;

export function connectGate(identity: Identity, port: { postMessage(message: ToGate): void }) {
  const waiting = new Map<number, (value: unknown) => void>();
  let count = 0;
  let confirmed: number[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;

  function send(message: ToGate): void {
    try {
      port.postMessage(message);
    } catch {
      // Its disconnect event is on the way.
    }
  }

  function reply(id: number, value: unknown): void {
    clearTimeout(timer);
    timer = undefined;
    send({ type: 'reply', id, value: value ?? null, confirmed });
    confirmed = [];
  }

  function answered(id: number, value: unknown): void {
    waiting.get(id)?.(value);
    waiting.delete(id);
  }

  const gate = {
    ...identity,
    connection: crypto.randomUUID(),
    closed: false,
    url: '',
    visit: 0,
    /** The tools that the rules keep from the agent. */
    hidden: new Set<string>(),
    unguarded: [] as DocumentView['unguarded'],
    routed: false,
    workingSet: [] as string[],
    /** The seqs of the calls whose order to run came after it had closed. */
    unsent: [] as number[],
    /** For work on what it lists, which must keep the order of the catalog's changes. */
    inTurn: createTurns(),
    send,
    reply,
    answered,

    /** Replies `null` along with the next reply, or soon: a message costs more than the rest of a call. */
    confirm(id: number): void {
      confirmed.push(id);
      timer ??= setTimeout(() => reply(id, null), CONFIRM_MS);
    },
    tell: (task: GateTask) => send({ type: 'task', task }),
    /** Gives `undefined` if the gate has gone or takes too long. The reply is not yet parsed. */
    ask(task: GateTask, { isPatient = false } = {}): Promise<unknown> {
      if (gate.closed) return Promise.resolve(undefined);
      const id = ++count;
      const limit = isPatient ? undefined : setTimeout(() => answered(id, undefined), TASK_MS);
      send({ type: 'task', id, task });
      return new Promise((resolve) => waiting.set(id, resolve)).finally(() => clearTimeout(limit));
    },
    /** Sends the order to run a call, or notes that it is too late for that. */
    order(seq: number, sendIt: () => void): void {
      if (gate.closed) gate.unsent.push(seq);
      else sendIt();
    },
    close(): void {
      gate.closed = true;
      for (const id of [...waiting.keys()]) answered(id, undefined);
    },
  };
  return gate;
}

/** Where a gate's document is now, or was when it sent a message. */
export function pageOf(gate: Gate, { url, visit, touches }: Pick<Page, 'url' | 'visit' | 'touches'> = gate): Page {
  const { id: documentId, tabId, frameId, place } = gate;
  return { documentId, tabId, frameId, place, site: siteOf(place.topOrigin), url, visit, touches };
}
