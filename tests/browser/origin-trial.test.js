import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectGuarded, unguardedIn } from './support/guarded';
import { useHatchway } from './support/hatchway';
import { originTrial } from './support/origin-trial';
import { SHOP } from './support/shop';

const trial = originTrial();
const h = useHatchway({ webmcp: false, args: trial.args });
const addToken = (origin) =>
  `document.head.append(Object.assign(document.createElement('meta'), { httpEquiv: 'origin-trial', content: '${trial.tokenFor(origin)}' }));`;
const meta = (origin) => `<meta http-equiv="origin-trial" content="${trial.tokenFor(origin)}">`;

test('without a token this browser has no WebMCP', async () => {
  const tab = await h.script('');
  expect(await tab.page.evaluate(`'modelContext' in document`)).toBe(false);
});

test('a token in a header is guarded', async () => {
  const origin = h.sites.newOrigin();
  await expectGuarded(h, await h.script(SHOP, { origin, headers: { 'origin-trial': trial.tokenFor(origin) } }));
});

test('a token in <meta> is guarded, also for the very next script', async () => {
  const origin = h.sites.newOrigin();
  await expectGuarded(h, await h.open(`${meta(origin)}<script>${SHOP}</script>`, { origin }));
});

test('a form behind a token in <meta> is guarded', async () => {
  const origin = h.sites.newOrigin();
  const form = `<form toolname="refund_order" tooldescription="Refund an order" onsubmit="event.preventDefault(); runs.push(1); event.respondWith(1)"><input name="id"></form>`;
  const tab = await h.open(meta(origin) + form, { origin });
  await tab.waitFor('hatchway_get_action_status');
  await expectGuarded(h, tab);
});

test('a token that a script adds ahead of the tools is guarded', async () => {
  const origin = h.sites.newOrigin();
  await expectGuarded(h, await h.open(`<script>${addToken(origin)}</script><script>${SHOP}</script>`, { origin }));
});

test('a token that is added and used in one task is reported on the first load, and guarded on the next', async () => {
  const origin = h.sites.newOrigin();
  const tab = await h.script(`${addToken(origin)} tool('refund_order');`, { origin });
  await expect.poll(() => unguardedIn(h, tab)).toEqual([{ name: 'refund_order', cause: 'late_api' }]);
  const worker = await h.worker();
  await expect.poll(() => worker.evaluate(() => chrome.scripting.getRegisteredContentScripts())).toHaveLength(1);
  await tab.page.reload();
  await expectGuarded(h, tab);
  expect(await unguardedIn(h, tab)).toEqual([]);
});

test('a token that is put into an empty <meta> later is guarded', async () => {
  const origin = h.sites.newOrigin();
  const tab = await h.open('<meta http-equiv="origin-trial" id="slot">', { origin });
  await tab.page.evaluate(`slot.content = '${trial.tokenFor(origin)}'`);
  await tab.page.evaluate(`tool('refund_order')`);
  await expectGuarded(h, tab);
});

test('a token that comes after a polyfill is guarded', async () => {
  const origin = h.sites.newOrigin();
  const polyfill = readFileSync('node_modules/@mcp-b/webmcp-polyfill/dist/index.iife.js');
  const src = h.sites.page(polyfill, {
    origin,
    path: '/polyfill.js',
    bare: true,
    headers: { 'content-type': 'text/javascript' },
  });
  await expectGuarded(
    h,
    await h.open(`<script src="${src}"></script>${meta(origin)}<script>${SHOP}</script>`, { origin }),
  );
});
