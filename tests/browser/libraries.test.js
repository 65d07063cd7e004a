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
  const call = async (name, input = {}) => {
    await expect
      .poll(async () => (await request('tools/list', {})).result.tools.map((tool) => tool.name))
      .toContain(name);
    const { result } = await request('tools/call', { name, arguments: input });
    return JSON.parse(result.content[0].text);
  };
  return { call, runs: tab.runs };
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
