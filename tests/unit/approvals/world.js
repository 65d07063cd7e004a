import { openBook } from '../../../src/approvals/book';
import { openDesk } from '../../../src/approvals/desk';
import { endingOf } from '../../../src/approvals/request';
import { TIMES } from '../../../src/protocol/limits';

const settle = () => new Promise(setImmediate);

/**
 * The real book and desk, among a model of log, storage and gates. Every write and message waits in a channel until
 * a step delivers it, and a restart loses what has not been delivered.
 */
export function createWorld() {
  const world = { runs: [], opened: [], endings: new Map(), overlaps: 0 };
  const log = [];
  const stored = new Map();
  const approved = new Set();
  const refused = new Set();
  const gates = [0, 1].map((tab) => newGate(tab, 0));
  let now = 0;
  let logFails = false;
  let worker = startWorker();

  function newGate(tab, load) {
    return { tab, load, id: `${tab}.${load}`, held: new Set(), running: new Set(), drifted: false };
  }

  function startWorker() {
    const channels = { log: [], storage: [], toGate: [] };
    const later = (channel, effect) => new Promise((resolve) => channels[channel].push(resolve)).then(effect);
    const append = (draft) =>
      later('log', () => {
        if (!logFails) return log.push(draft);
        logFails = false;
        throw new Error('The log failed.');
      });
    const save = (id, request) => later('storage', () => void (request ? stored.set(id, request) : stored.delete(id)));
    const book = openBook({ now: () => now, append, save }, [...stored.values()]);
    const recheck = ({ tabId }) =>
      later('toGate', () => {
        if (!gates[tabId].drifted) return { found: 'same' };
        gates[tabId].drifted = false;
        return { found: 'drift', preview: { source: 'reads', reads: [now, log.length] } };
      });
    const desk = openDesk(book, {
      now: () => now,
      recheck,
      execute: async (request) => void later('toGate', () => run(request)),
    });
    book.onChange((request) => world.endings.set(request.id, request));
    return { book, desk, channels };
  }

  /** The gate here runs whatever it is told, as often as it is told while it holds the input. */
  function run({ id, tabId }) {
    const gate = gates[tabId];
    if (!gate.held.delete(id)) return;
    const logged = (kind) => log.some((event) => event.kind === kind && event.approval_id === id);
    world.runs.push({ id, wasApproved: approved.has(id), wasLogged: logged('approval'), wasRefused: refused.has(id) });
    if ([...gate.running].some((other) => worker.book.get(other)?.state.phase === 'running')) world.overlaps++;
    gate.running.add(id);
  }

  function finishRuns({ running }) {
    for (const id of running) {
      const current = worker;
      worker.book
        .end(id, { status: 'APPROVED_EXECUTED', result: null })
        .then(() => current === worker && running.delete(id));
    }
  }

  function reconcile() {
    for (const request of worker.book.all()) {
      const gate = gates[request.tabId];
      const { documentId } = request.internals;
      const isLive = documentId === gate.id;
      worker.desk.reconcile(documentId, isLive ? [...gate.held] : [], isLive ? [...gate.running] : []);
    }
  }

  const pick = (index) => worker.book.all().at(-1 - (index % (worker.book.all().length || 1)));

  const steps = {
    call({ tab, input }) {
      const key = `${tab} ${input}`;
      const repeated = worker.book.repeated(key);
      if (repeated) return worker.book.collect(repeated);
      const id = `request ${log.push({ kind: 'decision' })}`;
      const request = {
        ...{
          id,
          digest: id,
          call: log.length,
          events: [],
          tabId: tab,
          place: {},
          definition: { name: 'pay' },
          ranMeanwhile: [],
        },
        ...{ preview: { source: 'none' }, expiresAt: now + TIMES.requestLife, state: { phase: 'pending' } },
        internals: { key, site: 'shop', documentId: gates[tab].id, ticket: id, after: [] },
      };
      gates[tab].held.add(id);
      // The agent hears of a request only once it is stored.
      stored.set(id, request);
      worker.book.add(request);
      world.opened.push(id);
    },
    approve({ picks }) {
      const requests = picks.map(pick).filter(Boolean);
      for (const { id } of requests) approved.add(id);
      worker.desk.approve(requests, 'rules').catch(() => {});
    },
    reject({ pick: index }) {
      const id = pick(index)?.id;
      worker.desk.reject([id]).then(
        () => refused.add(id),
        () => {},
      );
    },
    deliver({ pick: index }) {
      const ready = [
        ...Object.values(worker.channels).flatMap((channel) => (channel.length ? [() => channel.shift()()] : [])),
        ...gates.flatMap((gate) => (gate.running.size ? [() => finishRuns(gate)] : [])),
      ];
      ready[index % ready.length]?.();
    },
    wait({ ms }) {
      now += ms;
      worker.desk.sweep();
    },
    navigate({ tab }) {
      const { id, load } = gates[tab];
      gates[tab] = newGate(tab, load + 1);
      worker.desk.reconcile(id, [], []);
    },
    write: ({ tab }) => worker.desk.stale(({ tabId }) => tabId === tab, 'other_call_ran'),
    drift({ tab }) {
      gates[tab].drifted = true;
    },
    failLog() {
      logFails = true;
    },
    restart() {
      worker = startWorker();
      for (const request of worker.book.all()) world.endings.set(request.id, request);
      worker.desk.sweep();
      worker.desk.resume();
      reconcile();
    },
  };

  async function take(step) {
    steps[step.do](step);
    await settle();
  }

  /** Nobody does anything more, and time passes. */
  async function runOut() {
    for (let round = 0; round < 3; round++) {
      while (Object.values(worker.channels).some((channel) => channel.length)) await take({ do: 'deliver', pick: 0 });
      if (worker.book.all().every(endingOf)) return;
      await take({ do: 'wait', ms: TIMES.requestLife });
    }
  }

  return Object.assign(world, { take, runOut });
}
