// As much of Chrome as the worker uses: it starts the worker for an event, stops it, and carries its messages.
import { loadWorker } from './bundles.js';

const ORIGIN = 'chrome-extension://simulated';

/** The worker that is running, in whichever simulation. Only one runs at a time. */
let running;
const current = (name) => new Proxy({}, { get: (_, key) => running[name][key] });

/** Loaded once. A worker's state is in what `startWorker` makes, and its modules hold only caches. */
export const workerCode = loadWorker({
  setTimeout: (work, ms) => running.setTimeout(work, ms),
  clearTimeout: (id) => running.clearTimeout(id),
  Date: class extends Date {
    static now = () => running.now();
  },
  crypto: current('crypto'),
  console: current('console'),
  location: { origin: ORIGIN },
  globalThis: { serviceWorker: { state: 'activated' } },
  IDBKeyRange: { bound: (lower, upper) => ({ includes: (key) => lower <= key && key <= upper }) },
  BroadcastChannel: class {
    postMessage() {}
    close() {}
  },
  outside: { browser: current('browser'), database: () => running.database, risk: (...args) => running.risk(...args) },
});

export function createEvent() {
  const listeners = new Set();
  return {
    addListener: (listener) => listeners.add(listener),
    removeListener: (listener) => listeners.delete(listener),
    hasListener: (listener) => listeners.has(listener),
    hasListeners: () => listeners.size > 0,
    fire: (...args) => [...listeners].map((listener) => listener(...args)),
  };
}

/** The classifier is tested by itself. Here a name says the class, so that no test depends on its judgement. */
function riskOf({ name }, digest) {
  const risk = name.startsWith('get_') ? 'READ' : /^(add|update)_/.test(name) ? 'WRITE' : 'CONSEQUENTIAL';
  return {
    analyzer: 'risk',
    version: workerCode.ANALYZER_VERSION,
    digest,
    risk,
    confidence: 1,
    reason: 'By its name.',
  };
}

export function createBrowser({ scheduler, random, disk, now, crypto, errors }) {
  /** The document in each tab, by tab id. */
  const pages = new Map();
  const stored = {
    session: { regular: 'secret' },
    local: { preferences: { hold: 'on', requestMinutes: 5 } },
    managed: {},
  };
  const ports = new Set();
  let worker;
  /** The events that the last worker listened to, which wake the next. */
  let lastEvents;
  let alarm;

  function apiOf(owner, events) {
    const later = (work) => new Promise((resolve) => scheduler.post('browser', owner, () => resolve(work())));
    const nothing = () => Promise.resolve();
    const area = (values) => ({
      get: () => later(() => ({ ...values })),
      set: (changes) => later(() => void Object.assign(values, changes)),
      onChanged: createEvent(),
    });
    return {
      extension: { inIncognitoContext: false },
      storage: Object.fromEntries(Object.entries(stored).map(([name, values]) => [name, area(values)])),
      runtime: {
        id: 'simulated',
        onConnect: events.connect,
        onInstalled: createEvent(),
        onStartup: createEvent(),
        connectNative: () => ({ onMessage: createEvent(), onDisconnect: createEvent() }),
        getURL: (path) => ORIGIN + path,
        getContexts: async () => [{ documentId: 'panel' }],
      },
      tabs: {
        onUpdated: events.updated,
        onRemoved: events.removed,
        query: () => later(() => [...pages].map(([id, { location }]) => ({ id, url: location.href }))),
        get: (id) => later(() => (pages.has(id) ? { windowId: 1 } : Promise.reject(new Error('No tab')))),
        async sendMessage(tabId, message) {
          const page = await later(() => pages.get(tabId));
          if (!page) throw new Error('No receiver');
          page.onMessage.fire(message, {}, () => {});
        },
      },
      scripting: {
        getRegisteredContentScripts: async () => [],
        registerContentScripts: nothing,
        async executeScript({ target: { tabId, documentIds } }) {
          const page = await later(() => pages.get(tabId));
          if (page?.id !== documentIds[0]) throw new Error('No such document');
          return [{ result: { title: 'Shop', width: 800, body: { children: page.text().map((text) => ({ text })) } } }];
        },
      },
      alarms: {
        onAlarm: events.alarm,
        create(name, { when }) {
          scheduler.clearTimeout(alarm);
          alarm = scheduler.setTimeout(undefined, () => raise('alarm', { name }), when - now());
        },
      },
      action: { setBadgeText: nothing, setBadgeBackgroundColor: nothing, setTitle: nothing },
      notifications: { onClicked: createEvent(), create: nothing, clear: nothing, getAll: async () => ({}) },
      permissions: { contains: async () => true, onAdded: createEvent(), onRemoved: createEvent() },
      commands: { onCommand: createEvent() },
      i18n: { getMessage: () => '' },
    };
  }

  function start() {
    const events = Object.fromEntries(['connect', 'alarm', 'updated', 'removed'].map((name) => [name, createEvent()]));
    const owner = { events, now, crypto, clearTimeout: scheduler.clearTimeout };
    worker = running = Object.assign(owner, {
      browser: apiOf(owner, events),
      database: disk.open(owner),
      setTimeout: (work, ms) => scheduler.setTimeout(owner, work, ms),
      risk: (...args) => new Promise((resolve) => scheduler.post('classifier', owner, () => resolve(riskOf(...args)))),
      // Checkpoints need tables that the simulated disk lacks, and their failure is only a warning.
      console: { error: (error) => errors.push(error), warn() {} },
    });
    workerCode.startWorker();
  }

  function raise(name, ...args) {
    if (!worker && lastEvents?.[name].hasListeners() === false) return;
    if (!worker) start();
    worker.events[name].fire(...args);
  }

  /** Gives the end of a port that a page or the panel holds. */
  function connect(owner, name, sender) {
    const end = () => ({ name, sender, onMessage: createEvent(), onDisconnect: createEvent() });
    const [near, far] = [end(), end()];
    const port = { owner, near, far, worker: undefined, isOpen: true, isCut: false };
    const copy = (message) => JSON.parse(JSON.stringify(message));
    const toWorker = (work) => scheduler.post(owner, undefined, () => port.worker === worker && !port.isCut && work());
    const toOwner = (work) => scheduler.post(near, owner, () => port.isOpen && work());

    near.postMessage = (message) => {
      const sent = copy(message);
      toWorker(() => far.onMessage.fire(sent));
    };
    near.disconnect = () => {
      port.isOpen = false;
      toWorker(() => far.onDisconnect.fire());
    };
    far.postMessage = (message) => {
      const sent = copy(message);
      toOwner(() => {
        // What a worker sent just before it stopped may not arrive.
        port.losesMessages ||= port.worker.isStopped && random() < 0.5;
        if (port.losesMessages) return;
        owner.overhear?.(sent);
        near.onMessage.fire(sent);
      });
    };
    far.disconnect = () => {
      port.isCut = true;
      ports.delete(port);
      toOwner(() => near.onDisconnect.fire());
    };
    ports.add(port);
    scheduler.post(owner, undefined, () => {
      if (!worker) start();
      port.worker = worker;
      worker.events.connect.fire(far);
    });
    return near;
  }

  return {
    pages,
    connect,
    connectPanel: (owner) => connect(owner, 'panel', { id: 'simulated', url: `${ORIGIN}/sidepanel.html` }),
    isWorkerRunning: () => !!worker,

    stopWorker() {
      if (!worker) return;
      worker.isStopped = true;
      scheduler.drop(worker);
      for (const port of ports) if (port.worker === worker) port.far.disconnect();
      [lastEvents, worker] = [worker.events, undefined];
    },

    /** Takes a tab's document away. `next` makes the one that follows; without it the tab closes. */
    leave(tabId, next) {
      const page = pages.get(tabId);
      scheduler.drop(page);
      for (const port of ports) if (port.owner === page && port.isOpen) port.near.disconnect();
      pages.delete(tabId);
      next?.();
      scheduler.post('tabs', undefined, () => raise(next ? 'updated' : 'removed', tabId, { status: 'complete' }));
    },
  };
}
