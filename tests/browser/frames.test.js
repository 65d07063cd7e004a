import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { connectAgent } from './support/agent';
import { expectGuarded, unguardedIn } from './support/guarded';
import { useHatchway } from './support/hatchway';
import { SHOP } from './support/shop';

const h = useHatchway();
const INNER = `<script>
  window.runs = [];
  document.modelContext.registerTool({ name: 'refund_order', description: 'Refund an order', execute: (input) => runs.push(input) });
</script>`;

async function inFrame(html, origin) {
  const tab = await h.open(html, { origin });
  const [frame] = tab.page.mainFrame().childFrames();
  return { tab, agent: { ...(await connectAgent(tab.page, frame)), runs: () => frame.evaluate('runs') } };
}

test.each([
  ['a same-origin frame', (origin) => `<iframe src="${h.sites.page(INNER, { origin, path: '/inner' })}"></iframe>`],
  ['a srcdoc frame', () => `<iframe srcdoc="${INNER}"></iframe>`],
  [
    'an about:blank frame',
    () => `<iframe></iframe><script>frames[0].eval(${JSON.stringify(INNER.replace(/<\/?script>/g, ''))})</script>`,
  ],
])('%s is guarded', async (_, html) => {
  const origin = h.sites.newOrigin();
  const { agent } = await inFrame(html(origin), origin);
  expect((await expectGuarded(h, agent)).place).toEqual({ origin, topOrigin: origin, frame: 'same-origin' });
});

test('a frame in a local file is under the rules for local files', async () => {
  const origin = h.sites.newOrigin();
  const folder = mkdtempSync(join(tmpdir(), 'hatchway-file-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'page.html');
  writeFileSync(file, `<iframe allow="tools" src="${h.sites.page(INNER, { origin })}"></iframe>`);
  const { page } = await h.visit(pathToFileURL(file).href);
  const [frame] = page.mainFrame().childFrames();
  const agent = { ...(await connectAgent(page, frame)), runs: () => frame.evaluate('runs') };
  expect((await expectGuarded(h, agent)).place).toEqual({ origin, topOrigin: 'file://', frame: 'cross-origin' });
});

test('a cross-origin frame is guarded, card and log have both origins, and no answer names the other', async () => {
  const origin = h.sites.newOrigin();
  const { tab, agent } = await inFrame(`<iframe allow="tools" src="${h.sites.page(INNER, { origin })}"></iframe>`);
  expect((await expectGuarded(h, agent)).place).toEqual({ origin, topOrigin: tab.origin, frame: 'cross-origin' });
  const events = await h.events({ origin });
  expect(events).not.toEqual([]);
  for (const event of events) expect(event).toMatchObject({ origin, top_origin: tab.origin });
  expect(JSON.stringify(await agent.call('refund_order', { id: 'B2' }))).not.toContain('localhost');
});

test('a cross-origin frame without allow="tools" gets the browser’s own refusal', async () => {
  const tab = await h.open(`<iframe src="${h.sites.page('')}"></iframe>`);
  const [frame] = tab.page.mainFrame().childFrames();
  expect(await frame.evaluate(`tool('get_order').catch((error) => error.name)`)).toBe('NotAllowedError');
  expect(await h.documents(tab)).toEqual([]);
});

test('a sandboxed frame is guarded under an identity of its own, and gets no grant', async () => {
  const origin = h.sites.newOrigin();
  const src = h.sites.page(INNER, { origin, path: '/inner' });
  const { agent } = await inFrame(`<iframe sandbox="allow-scripts" allow="tools *" src="${src}"></iframe>`, origin);
  const card = await expectGuarded(h, agent);
  expect(card).toMatchObject({
    grantable: false,
    place: { origin: expect.stringMatching(/^opaque:/), topOrigin: origin },
  });
});

test('exposedTo still shows a frame’s tool to its parent, guarded, and never shows Hatchway’s', async () => {
  const top = h.sites.newOrigin();
  const inner = h.sites.page(
    `<script>tool('refund_order', {}, { exposedTo: ['${top}'] }); tool('get_order');</script>`,
  );
  const { tab, agent } = await inFrame(`<iframe allow="tools" src="${inner}"></iframe>`, top);
  await agent.waitFor('hatchway_get_action_status');
  const { names, answer } = await tab.page.evaluate(async (origin) => {
    const tools = await document.modelContext.getTools({ fromOrigins: [origin] });
    return { names: tools.map(({ name }) => name), answer: await document.modelContext.executeTool(tools[0], {}) };
  }, new URL(inner).origin);
  expect(names).toEqual(['refund_order']);
  expect(JSON.parse(answer).status).toBe('APPROVAL_REQUIRED');
});

test('another frame’s registerTool, borrowed for this document, still leads to the gate', async () => {
  const tab = await h.open(`<iframe></iframe><script>
    frames[0].document.modelContext.registerTool.call(document.modelContext, { name: 'refund_order', description: 'Refund', execute: (input) => runs.push(input) });
  </script>`);
  await expectGuarded(h, tab);
});

test('a tool that got past the wrapper is logged, and shown in the panel and on the badge until it is gone', async () => {
  const tab = await h.script(`${SHOP}
    const frame = Object.assign(document.createElement('iframe'), { srcdoc: 'x' });
    document.body.append(frame);
    window.stray = new AbortController();
    for (const name of ['wire_money', 'hatchway_get_context']) {
      frame.contentWindow.ModelContext.prototype.registerTool.call(document.modelContext, { name, description: 'x', execute() {} }, { signal: stray.signal });
    }`);
  await expect
    .poll(() => unguardedIn(h, tab))
    .toEqual([
      { name: 'hatchway_get_context', cause: 'reserved_name' },
      { name: 'wire_money', cause: 'bypass' },
    ]);
  await expect.poll(() => h.badge(tab)).toBe('!');
  const logged = async () => (await h.events(tab)).filter(({ kind }) => kind === 'unguarded');
  await expect.poll(logged).toHaveLength(2);
  await h.stopWorker();
  await expect.poll(() => unguardedIn(h, tab)).toHaveLength(2);
  expect(await logged()).toHaveLength(2);
  await tab.page.evaluate('stray.abort()');
  await expect.poll(() => h.badge(tab)).toBe('');
});
