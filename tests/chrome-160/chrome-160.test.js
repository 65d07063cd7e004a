import { describe, expect, test } from 'vitest';
import { useHatchway } from '../browser/support/hatchway';

const h = useHatchway();

/** `handle(name)` gives a listed tool, and `run(tool)` calls it by that handle. */
const HANDLES = `
  window.handle = async (name) => (await document.modelContext.getTools()).find((tool) => tool.name === name);
  window.run = (tool, input = {}) => document.modelContext.executeTool(tool, input).then(JSON.parse, (error) => error.name);`;
const MANY = `for (const thing of ['order', 'invoice', 'ticket', 'product', 'shipment', 'customer', 'coupon', 'supplier'])
  for (const verb of ['get', 'list', 'update', 'delete']) tool(verb + '_' + thing);`;

test('the overlay is in force: tools are interfaces, and an old handle fails', async () => {
  const tab = await h.script(HANDLES);
  const seen = await tab.page.evaluate(async () => {
    const first = new AbortController();
    await tool('get_a', {}, { signal: first.signal });
    const old = await handle('get_a');
    first.abort();
    await tool('get_a');
    return [
      JSON.stringify(old),
      'window' in old,
      old.source === window,
      await run(old),
      await run(await handle('get_a')),
    ];
  });
  expect(seen).toEqual(['{}', false, true, 'NotFoundError', { done: 'get_a' }]);
});

describe('an agent that waits for the tools', () => {
  /** Notes the list each time that such an agent would read it, and whether it could have at a `toolchange`. */
  const AGENT = `
    window.readings = [];
    addEventListener('160:ready', async () => readings.push((await document.modelContext.getTools()).map(({ name }) => name)));
    document.modelContext.addEventListener('toolchange', () => (window.wasReadyAtOnce ??= toolsAreReady()));`;

  async function readingsOf(tab) {
    await tab.page.waitForFunction('readings.length && toolsAreReady()', { polling: 25 });
    expect(await tab.page.evaluate('wasReadyAtOnce')).toBe(false);
    return tab.page.evaluate('readings');
  }

  test('never sees a tool or form that is denied', async () => {
    const origin = h.sites.newOrigin();
    await h.addRules({ id: 'no-wiping', scope: { tools: ['wipe_*'] }, verdict: 'deny' });
    const form = '<form toolname="wipe_form" tooldescription="Wipe"><button>Go</button></form>';
    const tab = await h.open(`<script>${AGENT} tool('wipe_all'); tool('get_a')</script>${form}`, { origin });
    for (const reading of await readingsOf(tab)) expect(reading).toEqual(['get_a', 'hatchway_get_action_status']);
    await tab.page.evaluate(`readings = []; wasReadyAtOnce = undefined; tool('wipe_later')`);
    for (const reading of await readingsOf(tab)) expect(reading).not.toContain('wipe_later');
  });

  test('never sees the first tools of a page that is routed, although the worker was stopped', async () => {
    await h.stopWorker();
    for (const reading of await readingsOf(await h.script(AGENT + MANY))) {
      expect(reading).toHaveLength(4);
      expect(reading).toContain('hatchway_find_capabilities');
    }
  });

  test('is not kept waiting by a tool that came and went, or that the browser refused', async () => {
    const tab = await h.script(`${AGENT}
      const brief = new AbortController();
      tool('get_a', {}, { signal: brief.signal }).catch(() => {});
      brief.abort();
      tool('get_b', { description: '' }).catch(() => {});`);
    await expect.poll(() => tab.page.evaluate('[readings.at(-1), toolsAreReady()]')).toEqual([[], true]);
  });
});

describe('a handle stays good', () => {
  test('through new hooks, rules, tools, addresses and workers', async () => {
    const tab = await h.script(`${HANDLES} tool('get_a')`);
    await tab.call('get_a');
    await tab.page.evaluate(async () => {
      window.held = [await handle('get_a'), await handle('hatchway_get_action_status')];
      dispatchEvent(new CustomEvent('hatchway:hooks', { detail: { get_a: { domain: 'letters' } } }));
      history.pushState(null, '', '/other');
      await tool('get_b');
    });
    await h.addRules({ id: 'no-b', scope: { tools: ['get_b'] }, verdict: 'deny' });
    await expect.poll(tab.siteNames).toEqual(['get_a']);
    await h.stopWorker();
    await tab.call('get_a');
    expect(await tab.page.evaluate('Promise.all(held.map((tool) => run(tool)))')).toMatchObject([
      { done: 'get_a' },
      { status: 'VALIDATION_FAILED' },
    ]);
  });

  test('through a search that finds its tool again, while a retired name still answers an agent that calls by name', async () => {
    const tab = await h.script(HANDLES + MANY);
    const find = (query) => tab.call('hatchway_find_capabilities', { query });
    await find('get_order get_coupon');
    await tab.waitFor('get_order');
    await tab.page.evaluate(async () => {
      window.held = await Promise.all(['get_order', 'hatchway_get_context', 'get_coupon'].map(handle));
    });
    await find('get_order list_order list_ticket list_product list_invoice list_supplier');
    expect(await tab.page.evaluate('Promise.all(held.map((tool) => run(tool)))')).toMatchObject([
      { done: 'get_order' },
      expect.any(Object),
      'NotFoundError',
    ]);
    expect(await tab.call('get_coupon')).toMatchObject({ status: 'TOOL_RETIRED' });
  });
});

test('the browser’s further options reach a call that runs at once, and no other', async () => {
  const tab = await h.script(`
    const execute = (_, { invocation }) => invocation?.requestToken() ?? 'none';
    tool('get_token', { execute });
    tool('refund_order', { execute });`);
  expect(await tab.call('get_token')).toBe('token for get_token');
  const answer = await tab.call('refund_order');
  await h.approve(answer);
  expect(await tab.outcome(answer)).toMatchObject({ result: 'none' });
});
