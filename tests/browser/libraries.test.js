import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { expectGuarded, unguardedIn } from './support/guarded';
import { useHatchway } from './support/hatchway';
import { SHOP, storyOf } from './support/shop';

const source = (name) => readFileSync(`node_modules/@mcp-b/${name}/dist/index.iife.js`, 'utf8');
const GLOBAL = source('global');
const POLYFILL = source('webmcp-polyfill');

/** A site's own wrapper, on top of whatever is there. */
const OWN_WRAPPER = `{
  const context = document.modelContext, register = context.registerTool;
  context.registerTool = (tool, options) => register.call(context, { ...tool, execute: (...args) => tool.execute(...args) }, options);
}`;

/** An agent inside the page, on the standard methods. Polyfills take the input as JSON text. */
function pageAgent(tab, native) {
  const find = `document.modelContext.getTools().then((tools) => tools.find((tool) => tool.name === name))`;
  const call = async (name, input = {}) => {
    await tab.page.waitForFunction(`(name => ${find})('${name}')`, { polling: 25 });
    const argument = JSON.stringify(native ? input : JSON.stringify(input));
    return JSON.parse(
      await tab.page.evaluate(
        `(async name => document.modelContext.executeTool(await ${find}, ${argument}))('${name}')`,
      ),
    );
  };
  return { call, runs: tab.runs };
}

/** An MCP client on the `postMessage` transport of `@mcp-b/global`. */
function transportAgent(tab) {
  const request = (method, params) =>
    tab.page.evaluate(
      (method, params) =>
        new Promise((resolve) => {
          const id = crypto.randomUUID();
          addEventListener(
            'message',
            ({ data }) => data.direction === 'server-to-client' && data.payload.id === id && resolve(data.payload),
          );
          postMessage(
            {
              channel: 'mcp-default',
              type: 'mcp',
              direction: 'client-to-server',
              payload: { jsonrpc: '2.0', id, method, params },
            },
            '*',
          );
        }),
      method,
      params,
    );
  const resultOf = async (name, input = {}) => {
    await expect
      .poll(async () => (await request('tools/list', {})).result.tools.map((tool) => tool.name))
      .toContain(name);
    return (await request('tools/call', { name, arguments: input })).result;
  };
  const call = async (name, input) => JSON.parse((await resultOf(name, input)).content[0].text);
  return { call, resultOf, runs: tab.runs };
}

describe.each([
  ['with', true],
  ['without', false],
])('%s the native API', (_, native) => {
  const h = useHatchway({ webmcp: native });

  /** Each part is a script of its own, or all are one bundle. */
  function open(parts, bundled) {
    const origin = h.sites.newOrigin();
    const headers = { 'content-type': 'text/javascript; charset=utf-8' };
    const scripts = (bundled ? [parts.join(';\n')] : parts).map(
      (part, index) =>
        `<script src="${h.sites.page(part, { origin, path: `/${index}.js`, headers, bare: true })}"></script>`,
    );
    return h.open(`<body>${scripts.join('')}`, { origin });
  }

  async function expectOneDecisionEach(tab, agent) {
    await expectGuarded(h, agent);
    expect(await agent.call('get_order')).toEqual({ id: 'A1', total: 12 });
    expect(await tab.runs()).toHaveLength(2);
    await expect.poll(() => storyOf(h, tab, 'get_order')).toEqual(['decision', 'EXECUTED']);
    expect(await storyOf(h, tab, 'refund_order')).toEqual(['decision', 'approval', 'start', 'EXECUTED']);
    expect(await unguardedIn(h, tab)).toEqual([]);
  }

  describe.each([
    ['as scripts', false],
    ['in one bundle', true],
  ])('%s', (_, bundled) => {
    test('@mcp-b/webmcp-polyfill gives one decision and one run', async () => {
      const tab = await open([POLYFILL, SHOP], bundled);
      await expectOneDecisionEach(tab, pageAgent(tab, native));
    });

    test('@mcp-b/global gives one decision and one run on its own transport', async () => {
      const tab = await open([GLOBAL, SHOP], bundled);
      await expectOneDecisionEach(tab, transportAgent(tab));
    });

    test('both libraries and a wrapper of the site’s, stacked, give one decision and one run', async () => {
      const tab = await open([POLYFILL, GLOBAL, OWN_WRAPPER, SHOP], bundled);
      await expectOneDecisionEach(tab, native ? tab : pageAgent(tab, native));
    });
  });

  test.each([
    ['with', `{ type: 'object', properties: { done: { type: 'string' } }, required: ['done'] }`],
    ['without', 'undefined'],
  ])(
    'on @mcp-b/global’s transport, %s an output schema, a refusal is an error that holds the answer',
    async (has, schema) => {
      const tab = await open([
        GLOBAL,
        `for (const name of ['refund_order', 'get_order']) tool(name, { outputSchema: ${schema} })`,
      ]);
      const agent = transportAgent(tab);
      const refusal = await agent.resultOf('refund_order');
      const answer = JSON.parse(refusal.content[0].text);
      expect([refusal.isError, answer.status]).toEqual([true, 'APPROVAL_REQUIRED']);
      // A client checks structured content against the schema, in an error too.
      expect(refusal.structuredContent).toEqual(has === 'with' ? undefined : answer);
      expect(await agent.resultOf('get_order')).toMatchObject({
        isError: false,
        structuredContent: { done: 'get_order' },
      });

      const status = (wait_ms) =>
        agent.resultOf('hatchway_get_action_status', { approval_id: answer.approval_id, wait_ms });
      expect((await status(null)).structuredContent.status).toBe('PENDING');
      await h.approve(answer);
      expect(await status(20_000)).toMatchObject({
        isError: false,
        structuredContent: { status: 'APPROVED_EXECUTED' },
      });
      const repeated = await agent.resultOf('refund_order');
      expect([repeated.isError, JSON.parse(repeated.content[0].text).status]).toEqual([false, 'APPROVED_EXECUTED']);
    },
  );

  test('a page that gives arrays a toJSON still gets its input as it was sent, and its hooks are heard', async () => {
    const hooks = `{ stage: () => ({ changes: [{ field: 'a', before: [1], after: [2] }], commit() {} }) }`;
    const script = `tool('get_order'); tool('refund_order', { hatchway: ${hooks} }).then(() => (Array.prototype.toJSON = () => 'list'))`;
    const tab = await open([GLOBAL, script]);
    const agent = transportAgent(tab);
    await tab.page.waitForFunction('[].toJSON', { polling: 25 });
    await agent.call('get_order', { ids: [1] });
    expect(await tab.runs()).toEqual([{ name: 'get_order', input: { ids: [1] } }]);
    const { preview } = await h.card(await agent.call('refund_order'));
    expect(preview.changes).toEqual([{ field: 'a', before: [1], after: [2] }]);
  });

  test('a tool that is withdrawn, or that fails, does so through the library too', async () => {
    const tab = await open([GLOBAL, SHOP], false);
    await transportAgent(tab).call('get_order');
    expect(await tab.page.evaluate(`tool('get_order').catch((error) => error.name)`)).toBe('InvalidStateError');
    await tab.page.evaluate('refundTool.abort()');
    await expect
      .poll(async () => (await h.documents(tab))[0].tools.map(({ name }) => name))
      .toEqual(['get_order', 'update_note']);
  });

  test('a form that a polyfill offers is asked about once', async () => {
    const tab = await open([POLYFILL], false);
    await tab.page.evaluate(() => {
      document.body.innerHTML = `<form toolname="refund_order" tooldescription="Refund an order"
        onsubmit="event.preventDefault(); runs.push(1); event.respondWith(Promise.resolve(1))"><input name="id"><button>Go</button></form>`;
    });
    expect((await expectGuarded(h, pageAgent(tab, native))).preview.source).toBe('form');
  });
});
