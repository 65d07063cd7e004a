// A browser with Hatchway in it, in Node: the real worker and gates, with simulated messages, disk and time.
import { createBrowser, workerCode } from './browser.js';
import { createDisk } from './disk.js';
import { openPage } from './page.js';
import { createScheduler, randomOf } from './scheduler.js';

const START = Date.UTC(2030, 0, 1);
/** What is done within this long of a step belongs to it. */
const MOMENT_MS = 150;
/** An answer that takes longer than this is not coming. */
const PATIENCE_MS = 60_000;

/** The real one answers on another thread, at a moment that no seed decides. */
const NO_CIPHER = {
  digest: async () => {},
  importKey: async () => {},
  encrypt: async (_algorithm, _key, bytes) => bytes,
  decrypt: async (_algorithm, _key, bytes) => bytes,
};

const drainMicrotasks = () => new Promise((resolve) => setImmediate(resolve));

/** `stops` are the numbers of the steps before which the worker is stopped. `addRules` go with the default preset. */
export function createWorld({ seed = 0, stops = [], addRules = [] } = {}) {
  const random = randomOf(seed);
  const scheduler = createScheduler(random);
  const disk = createDisk(scheduler, random);
  let [offset, ids, tabs] = [0, 0, 0];
  const now = () => START + scheduler.time + offset;
  const crypto = { randomUUID: () => `id-${++ids}`, getRandomValues: (bytes) => bytes, subtle: NO_CIPHER };
  const errors = [];
  /** Each order to run or undo that reached a gate, with the log as it was then. */
  const orders = [];
  const onOrder = (call, kind = 'run') => orders.push({ call, kind, logged: disk.rows('events').length });
  const browser = createBrowser({ scheduler, random, disk, now, crypto, errors });
  const preset = workerCode.preset();
  disk.put(
    'rulesInForce',
    { own: workerCode.versioned({ ...preset, rules: [...preset.rules, ...addRules] }) },
    'current',
  );

  async function step(horizon) {
    await drainMicrotasks();
    if (stops.includes(world.steps++)) world.stopWorker();
    return scheduler.step(horizon);
  }

  /** The person at the side panel. If the worker stops before it has replied, they do the same again. */
  function atPanel(use) {
    return new Promise((resolve) => {
      const port = browser.connectPanel({});
      const done = (value) => {
        port.disconnect();
        resolve(value);
      };
      port.onDisconnect.addListener(() => resolve(atPanel(use)));
      use(port, done);
    });
  }

  const person = {
    /** `{ cards, grants }` as the panel has them. */
    look: () =>
      atPanel((port, done) => {
        const cards = new Map();
        let order = [];
        port.onMessage.addListener(({ type, ids: all, changed, state }) => {
          for (const card of changed ?? []) cards.set(card.id, card);
          order = all ?? order;
          if (type === 'state') done({ cards: order.flatMap((id) => cards.get(id) ?? []), grants: state.grants });
        });
      }),
    send: (command) =>
      atPanel((port, done) => {
        port.onMessage.addListener(({ type, reply }) => type === 'reply' && done(reply));
        port.postMessage({ id: 1, command });
      }),
  };

  const world = {
    ...{ person, disk, errors, orders, random, now },
    steps: 0,
    stopped: 0,
    isWorkerRunning: browser.isWorkerRunning,
    events: () => disk.rows('events'),
    ownRules: () => disk.rows('rulesInForce')[0].own,

    stopWorker() {
      world.stopped += browser.isWorkerRunning();
      browser.stopWorker();
    },
    /** Stops the worker that many steps from now. */
    stopIn: (steps) => stops.push(world.steps + steps),
    /** Changes what the clock says. No time passes, and no timer fires for it. */
    moveClock(ms) {
      offset += ms;
    },

    /** Takes so many steps at most. */
    async take(count) {
      for (let left = count; left > 0 && (await step(scheduler.time + MOMENT_MS)); ) left--;
    },
    /** Does `work` while a line of steps, such as the disk's or the messages of a page, stands still. */
    async hold(line, work) {
      scheduler.held.add(line);
      await work();
      scheduler.held.delete(line);
      await world.settle();
    },
    settle: () => world.take(Infinity),
    async wait(ms) {
      const end = scheduler.time + ms;
      while (await step(end));
      scheduler.time = end;
      await world.settle();
    },
    /** Takes steps until the promise has settled, and no more. */
    async until(promise) {
      let isOver = false;
      promise.finally(() => (isOver = true));
      const end = scheduler.time + PATIENCE_MS;
      for (await drainMicrotasks(); !isOver; await drainMicrotasks())
        if (!(await step(end))) throw new Error('No answer came.', { cause: errors });
      return promise;
    },

    /** Opens a tab. `tab.page` is its present document, and `tab.pages` all that it has had. */
    open(url, site) {
      const tabId = ++tabs;
      const parts = { scheduler, browser, now, crypto, errors, onOrder };
      const load = (address) => {
        tab.page = openPage(parts, tabId, address, site);
        tab.pages.push(tab.page);
      };
      const tab = {
        pages: [],
        goto: (path) => browser.leave(tabId, () => load(new URL(path, url).href)),
        close: () => browser.leave(tabId),
        runs: () => tab.pages.flatMap(({ runs }) => runs),
      };
      load(url);
      return tab;
    },
  };
  return world;
}
