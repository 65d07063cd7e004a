// One document: the real gate, between the simulated browser and a site's tools.
import { createEvent } from './browser.js';
import { loadGate } from './bundles.js';

async function returnedBy(work) {
  try {
    const value = await work();
    if (value === undefined) return { kind: 'undefined' };
    return typeof value === 'string' ? { kind: 'text', text: value } : { kind: 'json', text: JSON.stringify(value) };
  } catch ({ name, message }) {
    return { kind: 'threw', name, message };
  }
}

/** `site(page)` registers its tools with `page.tool(name, members)`. */
export function openPage({ scheduler, browser, now, crypto, errors, onOrder }, tabId, url, site) {
  const id = crypto.randomUUID();
  const location = { href: url };
  const navigation = new EventTarget();
  const tools = new Map();
  const copies = new Map();
  const answers = new Map();
  let count = 0;

  const page = {
    id,
    onMessage: createEvent(),
    /** What the site's code has run, in order. */
    runs: [],
    /** The names that an agent is shown, and each that was ever put on show. */
    listed: new Set(),
    listings: [],
    jsonLd: [],
    /** The lines of its visible text, and the worker's last word on its hold. */
    text: () => [],
    hold: null,
    location,

    /** The gate would run an approved input once however often it was told to, so every order counts here, as it arrives. */
    overhear({ type, task, value }) {
      if (type === 'reply' && value?.do === 'run') onOrder(value.call);
      if (task?.do === 'execute' || task?.do === 'undo') onOrder(task.call, task.do);
    },

    /** Gives a function that withdraws the tool. */
    tool(name, { execute = () => ({ done: name }), stage, available, ...members } = {}) {
      const number = ++count;
      const hooks = (stage || available) && { stage: !!stage, available: !!available };
      tools.set(number, { name, execute, stage, available });
      const json = JSON.stringify({ name, description: name.replaceAll('_', ' '), ...members, hooks });
      gate.fromPage({ type: 'register', tool: number, json, aborted: false });
      return () => gate.fromPage({ type: 'unregister', tool: number });
    },
    call(name, input = {}) {
      const number = ++count;
      gate.fromPage({ type: 'call', id: number, name, input: JSON.stringify(input) });
      return new Promise((resolve) => answers.set(number, resolve));
    },
    pushState(path) {
      location.href = new URL(path, location.href).href;
      navigation.dispatchEvent(new Event('currententrychange'));
    },
  };

  function carryOut(task, number, signal) {
    const tool = tools.get(task.tool);
    const input = task.input && JSON.parse(task.input);
    const copy = copies.get(task.stage);
    switch (task.do) {
      case 'execute':
        page.runs.push({ name: tool.name, input });
        return tool.execute(input);
      case 'available':
        return tool.available(input);
      case 'stage':
        copies.set(number, { name: tool.name, input, ...tool.stage(input) });
        return { changes: copies.get(number).changes, undo: !!copies.get(number).undo };
      case 'commit':
        page.runs.push({ name: copy.name, input: copy.input });
        return copy.commit();
      case 'undo':
        return copy.undo();
      case 'list': {
        const { name } = JSON.parse(task.json);
        page.listed.add(name);
        page.listings.push(name);
        return signal.addEventListener('abort', () => page.listed.delete(name));
      }
    }
  }

  const line = {
    start(task, signal) {
      const number = ++count;
      const returned = returnedBy(() => carryOut(task, number, signal));
      const done = new Promise((resolve) => returned.then((value) => scheduler.post(line, page, () => resolve(value))));
      return { id: number, done: done.then((value) => (isThere() ? value : new Promise(() => {}))) };
    },
    send({ type, id: number, returned }) {
      if (type !== 'answer') return;
      const value = returned.kind === 'json' ? JSON.parse(returned.text) : returned.text;
      answers.get(number)(returned.kind === 'threw' ? { threw: returned.message } : value);
    },
  };

  const isThere = () => browser.pages.get(tabId) === page;
  const { origin } = new URL(url);
  const sender = {
    tab: { id: tabId, windowId: 1, url },
    documentId: id,
    frameId: 0,
    documentLifecycle: 'active',
    origin,
  };
  const setTimeout = (work, ms, ...args) => scheduler.setTimeout(page, () => isThere() && work(...args), ms);
  const { createGate, onWorkerMessage } = loadGate({
    ...{ setTimeout, clearTimeout: scheduler.clearTimeout, crypto, location, addEventListener() {} },
    Date: { now, parse: Date.parse },
    console: { error: (error) => errors.push(error) },
    chrome: {
      runtime: {
        // A document that has left may still finish a few microtasks here, but can reach nobody.
        get id() {
          return isThere() && 'simulated';
        },
        onMessage: page.onMessage,
        connect: ({ name }) => browser.connect(page, name, sender),
      },
    },
    window: { setTimeout, navigation },
    document: {
      readyState: 'complete',
      addEventListener() {},
      querySelector() {},
      querySelectorAll: () => page.jsonLd.map((value) => ({ textContent: JSON.stringify(value) })),
    },
    performance: { now: () => scheduler.time },
    CSS: { escape: String },
    HTMLFormElement: class {},
  });
  const gate = createGate(line);
  gate.useApi(undefined, false);
  onWorkerMessage(
    (hold) => Object.assign(page, { hold }),
    (wake) => gate.wake(wake === 'connect'),
  );
  browser.pages.set(tabId, page);
  site(page);
  return page;
}
