import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { expectGuarded, unguardedIn } from './support/guarded';
import { useHatchway } from './support/hatchway';

/** A host's own WebMCP, whose agent calls what is in `registered`. */
const HOST = `const registered = window.registered = {};
  const methods = { registerTool(tool) { registered[tool.name] = tool; } };
  const define = (descriptor, owner = document) => Object.defineProperty(owner, 'modelContext', descriptor);`;
/** As an installer does, which has the page script watch for the definition. */
const CHECK = 'void (isSecureContext && document.modelContext);';
const UNWRAPPED = { name: 'document.modelContext', cause: 'unwrapped_api' };

const hostAgent = (tab) => ({
  async call(name, input = {}) {
    await tab.page.waitForFunction((name) => registered[name], { polling: 25 }, name);
    return tab.page.evaluate((name, input) => registered[name].execute(input), name, input);
  },
  runs: tab.runs,
});

const logged = async (h, tab) =>
  (await h.events(tab)).filter(({ kind }) => kind === 'unguarded').map(({ tool, reason_code }) => [tool, reason_code]);

const FROZEN = `define({ value: Object.freeze(methods) })`;
/** Has the timers that Hatchway's page script sets after the load run out, as they do after a minute. */
async function outlastSearches(tab) {
  const session = await tab.page.createCDPSession();
  const expired = new Promise((resolve) => session.once('Emulation.virtualTimeBudgetExpired', resolve));
  await session.send('Emulation.setVirtualTimePolicy', { policy: 'advance', budget: 120_000 });
  await expired;
  return () => session.send('Emulation.setVirtualTimePolicy', { policy: 'advance', budget: 2_000 });
}

/** Read in the worker, because the panel has the page searched again. */
const activeBadge = async (h) =>
  (await h.worker()).evaluate(async () => {
    const [{ id: tabId }] = await chrome.tabs.query({ active: true });
    return chrome.action.getBadgeText({ tabId });
  });

/** The status once a probe has had its time to arrive. Timers of one length fire in the order that they were set. */
async function settledStatusOf(h, tab) {
  await statusOf(h, tab);
  await tab.page.evaluate(async () => {
    for (let turn = 0; turn < 3; turn++) await new Promise((resolve) => setTimeout(resolve, 500));
  });
  return statusOf(h, tab);
}

async function statusOf(h, tab) {
  await h.documents(tab);
  const read = async () => (await h.panel()).evaluate(() => window.link.tab.status.is);
  await expect.poll(read).not.toBe('unknown');
  return read();
}

describe.each([
  ['with', true],
  ['without', false],
])('%s the native API', (_, webmcp) => {
  const h = useHatchway({ webmcp });

  test.each([
    ['is frozen', `${CHECK} define({ value: Object.freeze(methods) })`],
    ['is frozen and set with no check', 'define({ value: Object.freeze(methods), configurable: true })'],
    ['has a frozen prototype', `${CHECK} define({ value: Object.create(Object.freeze(methods)) })`],
    ['swallows writes', `${CHECK} define({ value: new Proxy(methods, { defineProperty: () => true }) })`],
    ['throws on writes', `${CHECK} define({ value: new Proxy(methods, { defineProperty() { throw 1; } }) })`],
    ['makes up its members', `${CHECK} define({ value: new Proxy({}, { get: (_, key) => methods[key] }) })`],
    [
      'has a getter for a method',
      `${CHECK} define({ value: { get registerTool() { return methods.registerTool; } } })`,
    ],
    ['is new at each read', `${CHECK} define({ get: () => ({ ...methods }) })`],
    ['is a new instance at each read', `${CHECK} define({ get: () => Object.create(methods) })`],
    ['came unannounced and cannot list its tools', 'define({ value: methods })'],
    ['is on another prototype of the document', 'define({ value: methods }, HTMLDocument.prototype)'],
    ['is on the prototype that the browser uses', 'define({ value: methods }, Document.prototype)'],
    [
      'has had its method replaced',
      `${CHECK} define({ value: { registerTool() {} } }); document.modelContext.registerTool = methods.registerTool`,
    ],
  ])('a context that %s is shown and logged as unguarded, and still works', async (_, install) => {
    const tab = await h.script(`${HOST} ${install}; tool('send_payment')`);
    await expect.poll(() => h.badge(tab)).toBe('!');
    expect(await unguardedIn(h, tab)).toEqual([UNWRAPPED]);
    expect(await statusOf(h, tab)).toBe('unguarded_api');
    await expect.poll(() => logged(h, tab)).toEqual([['document.modelContext', 'unwrapped_api']]);
    expect(await tab.page.evaluate('registered.send_payment.execute({})')).toEqual({ done: 'send_payment' });
  });

  test.each([
    ['ordinary', 'methods'],
    ['asynchronous', '{ registerTool: async (tool) => methods.registerTool(tool) }'],
    ['sealed', 'Object.seal(methods)'],
    ['a frozen instance of a class', 'Object.freeze(Object.create(methods))'],
  ])('a context that is %s runs a read, and a payment once it is approved', async (_, value) => {
    const tab = await h.script(`${HOST} ${CHECK} define({ value: ${value} }); tool('send_payment'); tool('get_order')`);
    await expectGuarded(h, hostAgent(tab), 'send_payment');
    expect(await hostAgent(tab).call('get_order')).toEqual({ done: 'get_order' });
    expect(await statusOf(h, tab)).toBe('guarded');
  });

  test.each([
    ['is the first', ''],
    ['replaces a guarded one', `${CHECK} define({ value: { registerTool() {} }, configurable: true });`],
  ])('a frozen context that comes after the load and %s is shown with no new look of the panel', async (_, first) => {
    const tab = await h.script(`${HOST} ${first}`);
    expect(await settledStatusOf(h, tab)).toBe('guarded');
    await tab.page.evaluate(`setTimeout(() => ${FROZEN}, 1000)`);
    await expect.poll(() => activeBadge(h)).toBe('!');
  });

  test.each([
    ['keeps its tools', 'registered[tool.name] = tool', 'unguarded_api'],
    ['registers them', 'this.registerTool(tool)', 'guarded'],
  ])('a guarded context with a provideContext that %s is shown as it is', async (_, take, status) => {
    const tab = await h.script(`${HOST} ${CHECK}
      define({ value: { ...methods, provideContext({ tools }) { for (const tool of tools) ${take}; } } });
      document.modelContext.provideContext({ tools: [{ name: 'send_payment', description: 'Pays', execute() {} }] })`);
    expect(await settledStatusOf(h, tab)).toBe(status);
  });

  test.each([
    ['at once', 'register(tool, options)'],
    ['later', 'new Promise((resolve) => setTimeout(resolve)).then(() => register(tool, options))'],
    ['under another name', `register({ ...tool, name: 'shop_' + tool.name }, options)`],
  ])('a wrapper of the site’s that calls through %s raises no alarm, and lists nothing', async (_, call) => {
    const install = webmcp ? '' : `${HOST} ${CHECK} define({ value: methods });`;
    const tab = await h.script(`${install}
      const register = document.modelContext.registerTool.bind(document.modelContext);
      window.outcomes = [];
      document.modelContext.registerTool = async (tool, options) => outcomes.push(await ${call}.then(() => 'fine', String));`);
    expect(await settledStatusOf(h, tab)).toBe('guarded');
    expect(await tab.page.evaluate('outcomes')).toEqual(['fine']);
    expect(await h.events(tab)).toEqual([]);
  });

  test.runIf(!webmcp)('the tools that a frozen context lists are counted', async () => {
    const tab = await h.script(`${HOST} methods.getTools = () => Object.values(registered);
      document.modelContext = Object.freeze(methods); tool('send_payment')`);
    await expect.poll(() => unguardedIn(h, tab)).toEqual([UNWRAPPED, { name: 'send_payment', cause: 'bypass' }]);
  });

  test.each([
    ['document.tools', `Object.defineProperty(Document.prototype, 'tools', { get: () => methods })`],
    ['document.agentContext', 'document.agentContext = methods'],
    ['navigator.modelContext', 'navigator.modelContext = { provideContext() {} }'],
    ['document.modelContext', 'define({ value: { provideContext() {} } })'],
    ['window.agent', 'window.agent = { provideContext() {} }'],
  ])('%s raises the badge of a page that uses nothing else, and is logged once a session', async (name, install) => {
    await h.panel();
    const tabs = [await h.script(`${HOST} ${install}`), await h.script(`${HOST} ${install}`)];
    // A tab in the background is not one that the panel looks into.
    await h.open('No tools');
    for (const tab of tabs) await expect.poll(() => h.badge(tab)).toBe('!');
    expect(await unguardedIn(h, tabs[0])).toEqual([{ name, cause: 'unknown_api' }]);
    const isIt = ([tool, cause]) => tool === name && cause === 'unknown_api';
    await expect.poll(async () => (await logged(h, {})).filter(isIt)).toHaveLength(1);
  });

  test.each(['global', 'webmcp-polyfill'])('@mcp-b/%s raises no alarm, with tools or without', async (name) => {
    const source = readFileSync(`node_modules/@mcp-b/${name}/dist/index.iife.js`);
    const src = h.sites.page(source, { bare: true, headers: { 'content-type': 'text/javascript; charset=utf-8' } });
    const tab = await h.open(`<script>console.warn = (text) => runs.push(text)</script><script src="${src}"></script>`);
    expect(await statusOf(h, tab)).toBe('guarded');
    await tab.page.evaluate(`tool('get_order')`);
    expect(await settledStatusOf(h, tab)).toBe('guarded');
    expect(await tab.runs()).toEqual([]);
  });
});

describe('the browser’s own context', () => {
  const h = useHatchway();

  test('a method that Hatchway does not know is shown, with the panel closed', async () => {
    const tab = await h.script(`ModelContext.prototype.resumeTool = () => {}; tool('refund_order')`);
    await expect.poll(() => activeBadge(h)).toBe('!');
    expect(await unguardedIn(h, tab)).toEqual([{ name: 'modelContext.resumeTool', cause: 'unknown_api' }]);
    await expectGuarded(h, tab);
  });

  test.each([
    ['the members of Chrome 160', 'ModelContext.prototype.waitForToolsUntil = () => {}', 'document.modelContext'],
    ['a second name for it', 'document.tools = document.modelContext', 'document.tools'],
    ['its old name', 'navigator.modelContext = document.modelContext', 'navigator.modelContext'],
    [
      'a shim under its old name',
      'navigator.modelContext = { registerTool: (tool) => document.modelContext.registerTool(tool) }',
      'navigator.modelContext',
    ],
    [
      'shims of its old methods',
      'Object.assign(document.modelContext, { provideContext() {}, clearContext() {}, unregisterTool() {} })',
      'document.modelContext',
    ],
  ])('with %s it is guarded, and raises no alarm', async (_, install, context) => {
    const tab = await h.script(`${install};
      ${context}.registerTool({ name: 'refund_order', description: 'Refunds an order', execute: () => runs.push(1) })`);
    await expectGuarded(h, tab);
    expect(await settledStatusOf(h, tab)).toBe('guarded');
    expect(await logged(h, tab)).toEqual([]);
  });

  test.each([
    ['under its old name', 'define({ value: Object.freeze(methods) }, navigator)', 'navigator.modelContext'],
    ['in its own method', 'document.modelContext.registerTool = methods.registerTool', 'document.modelContext'],
  ])('a host %s is shown, although the page has a guarded tool', async (_, install, name) => {
    const tab = await h.script(`${HOST} tool('get_order'); ${install}`);
    await expect.poll(() => unguardedIn(h, tab)).toMatchObject([{ name }]);
  });

  test('a wrapper of the site’s that has passed a tool on is given no probe', async () => {
    const tab = await h.script(`const register = ModelContext.prototype.registerTool;
      ModelContext.prototype.registerTool = function (tool) { runs.push(tool.name); return register.call(this, tool); };
      tool('get_order')`);
    expect(await settledStatusOf(h, tab)).toBe('guarded');
    expect(await tab.runs()).toEqual(['get_order']);
  });

  test.each([
    ['a registration', `context.registerTool({ name: 'get_note', description: 'Reads a note', execute() {} })`],
    ['a change of visibility', `document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))`],
  ])('the timed searches end, and %s brings another', async (_, cause) => {
    const tab = await h.script(`${HOST} const context = document.modelContext; window.reads = 0;
      Object.defineProperty(window, 'agent', { get: () => void reads++ }); tool('get_order')`);
    await tab.call('get_order');
    const advance = await outlastSearches(tab);
    const reads = await tab.page.evaluate('reads');
    await outlastSearches(tab);
    expect(await tab.page.evaluate('reads')).toBe(reads);
    await tab.page.evaluate(`${FROZEN}; void ${cause}`);
    await advance();
    await expect.poll(() => activeBadge(h)).toBe('!');
  });
});

describe('a host in front of the browser’s context', () => {
  const h = useHatchway();
  const open = (value, script) =>
    h.script(`${HOST} const native = document.modelContext; ${CHECK} define({ value: ${value} }); ${script}`);
  const known = async (tab) => (await h.documents(tab)).flatMap(({ tools }) => tools.map(({ name }) => name));

  test.each([
    ['its signal', 'controller.abort()'],
    ['unregisterTool', `document.modelContext.unregisterTool('get_order')`],
  ])('has a tool withdrawn by %s', async (_, withdraw) => {
    const script = `const controller = new AbortController(); tool('get_order', {}, { signal: controller.signal })`;
    const tab = await open('{ ...methods, unregisterTool() {} }', script);
    await expect.poll(() => known(tab)).toEqual(['get_order']);
    await tab.page.evaluate(withdraw);
    await expect.poll(() => known(tab)).toEqual([]);
  });

  test('is given its tools although it has redefined the browser’s getter', async () => {
    const tab = await h.script(`${HOST} ${CHECK} define({ value: methods }, Document.prototype); tool('send_payment')`);
    await expectGuarded(h, hostAgent(tab), 'send_payment');
  });

  test('runs the latest callback of a name', async () => {
    const tab = await open('methods', `tool('get_order'); tool('get_order', { execute: () => 'second' })`);
    expect(await hostAgent(tab).call('get_order')).toBe('second');
  });

  test('offers no tool that it refused', async () => {
    const host = `{ async registerTool({ name }) { if (name === 'get_secret') throw new Error('No'); } }`;
    const tab = await open(host, `tool('get_secret').catch(() => tool('get_order'))`);
    await expect.poll(() => known(tab)).toEqual(['get_order']);
  });

  test('may pass a tool on later, and it runs once', async () => {
    const tab = await open('methods', `tool('refund_order')`);
    await expect.poll(() => known(tab)).toEqual(['refund_order']);
    await tab.page.evaluate('native.registerTool(registered.refund_order)');
    await expectGuarded(h, tab);
  });
});
