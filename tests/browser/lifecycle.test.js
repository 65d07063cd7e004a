import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { expectGuarded, unguardedIn } from './support/guarded';
import { EXTENSION, ownBrowser, startHatchway, useHatchway } from './support/hatchway';
import { lockLog } from './support/in-panel';
import { atPanel } from './support/person';
import { SHOP, storyOf } from './support/shop';
import { inContentScript } from './support/worlds';

/** Tools that run until the page calls `finish(value)`. */
const SLOW = `for (const name of ['update_note', 'refund_order']) {
  tool(name, { execute: () => new Promise((resolve) => { window.finish = resolve; }) });
}`;
const untilRunning = (tab) => expect.poll(tab.runs).toHaveLength(1);

describe('in one browser', () => {
  const h = useHatchway();

  describe('when the worker stops', () => {
    test('before a call, the call wakes it', async () => {
      const tab = await h.script(SHOP);
      await tab.call('get_order');
      await h.stopWorker();
      expect(await tab.call('update_note')).toEqual({ done: 'update_note' });
    });

    test('the next one can load the parts that it starts without', async () => {
      const tab = await h.script(SHOP);
      await h.command({ type: 'set_routing', origin: tab.origin, routing: 'always' });
      await tab.waitFor('hatchway_find_capabilities');
      await h.stopWorker();
      expect((await tab.call('hatchway_find_capabilities', { query: 'get order' })).matches[0].name).toBe('get_order');
      expect(await tab.call('hatchway_get_context')).toHaveProperty('rules');
      const scope = { origins: [tab.origin] };
      await h.addRules({ id: 'no-links', scope, when: { signals: [{ type: 'input.foreign_url' }] }, verdict: 'deny' });
      expect(await tab.call('get_order', { id: 'https://example.co.uk/a' })).toMatchObject({ rule_id: 'no-links' });
    });

    test('while it commits a decision, the call runs once, and the log has one run', async () => {
      const tab = await h.script(SHOP);
      await tab.call('get_order');
      const panel = await h.panel();
      await expect.poll(() => storyOf(h, tab, 'get_order')).toHaveLength(2);
      await panel.evaluate(lockLog);
      const { response } = await tab.start('update_note');
      await tab.outcome({ approval_id: 'none' }, 0);
      await h.stopWorker();
      await panel.evaluate('unlockLog()');
      expect((await response).output).toEqual({ done: 'update_note' });
      expect(await tab.runs()).toHaveLength(2);
      // The first decision may or may not have reached the disk.
      await expect
        .poll(async () => (await storyOf(h, tab, 'update_note')).join(' '))
        .toMatch(/^(decision NOT_RUN )?decision EXECUTED$/);
    });

    test('while a request waits, it can be approved, and an agent that was waiting hears of it', async () => {
      const tab = await h.script(SHOP);
      const answer = await tab.call('refund_order', { id: 'A1' });
      const { response } = await tab.start('hatchway_get_action_status', {
        approval_id: answer.approval_id,
        wait_ms: 20_000,
      });
      await h.stopWorker();
      await h.approve(answer);
      expect((await response).output).toMatchObject({ status: 'APPROVED_EXECUTED' });
      expect(await tab.runs()).toHaveLength(1);
    });

    test('while an approved call runs, and after it, the outcome is kept and nothing runs twice', async () => {
      const tab = await h.script(SLOW);
      const answer = await tab.call('refund_order');
      await h.approve(answer);
      await untilRunning(tab);
      await h.stopWorker();
      expect(await tab.call('refund_order')).toMatchObject({ repeat: true, approval_id: answer.approval_id });
      await tab.page.evaluate(`finish('refunded')`);
      await expect.poll(() => storyOf(h, tab, 'refund_order')).toEqual(['decision', 'approval', 'start', 'EXECUTED']);
      await h.stopWorker();
      expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED', result: 'refunded' });
      expect(await tab.runs()).toHaveLength(1);
    });
  });

  test('a denied tool is not listed for a moment when the next worker starts', async () => {
    const tab = await h.script(SHOP);
    await h.addRules({ id: 'no-refunds', scope: { origins: [tab.origin], tools: ['refund_order'] }, verdict: 'deny' });
    await expect.poll(tab.siteNames).toEqual(['get_order', 'update_note']);
    const watcher = await tab.page.createCDPSession();
    const added = [];
    watcher.on('WebMCP.toolsAdded', ({ tools }) => added.push(...tools.map(({ name }) => name)));
    await watcher.send('WebMCP.enable');
    await h.stopWorker();
    await tab.call('get_order');
    await h.documents(tab);
    await tab.page.evaluate(`tool('get_last')`);
    await expect.poll(() => added).toContain('get_last');
    expect(added).not.toContain('refund_order');
  });

  test('a page comes back from the back/forward cache guarded, and its old request is stale', async () => {
    const tab = await h.script(`${SHOP} onpageshow = (event) => { window.restored = event.persisted; };`);
    const answer = await tab.call('refund_order', { id: 'A1' });
    await tab.page.goto(h.sites.page('Elsewhere'));
    await tab.page.evaluate('setTimeout(() => history.back())');
    await expect.poll(() => tab.page.evaluate('window.restored').catch(() => {})).toBe(true);
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVAL_STALE' });
    await expectGuarded(h, tab);
    // The navigation is over, so a status call waits again.
    const next = await tab.call('refund_order', { id: 'B2' });
    const { response } = await tab.start('hatchway_get_action_status', {
      approval_id: next.approval_id,
      wait_ms: 20_000,
    });
    await h.approve(next);
    expect(JSON.stringify((await response).output)).toContain('APPROVED_EXECUTED');
  });

  test.each([
    ['the page', (page, url) => Promise.all([page.waitForNavigation(), page.evaluate(`location.href = '${url}'`)])],
    ['the person', (page, url) => page.goto(url)],
  ])('the browser is not asked for its list of tools while %s navigates, which can crash it', async (_who, leave) => {
    const origin = h.sites.newOrigin();
    h.sites.page('', { origin, path: '/reads' });
    const told = () => h.sites.requests.find((request) => request.origin === origin && request.path === '/reads');
    const next = h.sites.page(
      vi.waitUntil(told, 20_000).then(() => 'Next'),
      { origin, path: '/next', bare: true },
    );
    const tab = await h.script(
      `let listing;
      setInterval(() => {
        listing?.abort();
        listing = new AbortController();
        tool('get_offer', {}, { signal: listing.signal }).catch(() => {});
      }, 20);
      tool('get_order');`,
      { origin },
    );
    await tab.call('get_order');
    // Forty changes take several of the gate's intervals. The next page is served only after the count.
    await inContentScript(
      tab.page,
      `let [reads, changes] = [0, undefined];
      ModelContext.prototype.getTools = async () => (reads++, []);
      addEventListener('beforeunload', () => ([reads, changes] = [0, 0]));
      document.modelContext.addEventListener('toolchange', () => ++changes === 40 && fetch('/reads?' + reads));`,
    );
    await leave(tab.page, next);
    expect(told().query).toBe('?0');
  });

  test('a tool that gets past is still found after a navigation that came to nothing', async () => {
    const tab = await h.script(SHOP);
    await tab.call('get_order');
    await inContentScript(
      tab.page,
      `location.href = '/never';
      stop();
      document.modelContext.registerTool({ name: 'stray', description: 'x', execute() {} })`,
    );
    await expect.poll(() => unguardedIn(h, tab)).toEqual([{ name: 'stray', cause: 'bypass' }]);
  });

  test('an outcome that a navigation kept from a waiting agent is offered to the next page', async () => {
    const origin = h.sites.newOrigin();
    let serve;
    const body = new Promise((resolve) => {
      serve = resolve;
    });
    h.sites.page(body, { origin, path: '/next', bare: true });
    const tab = await h.script(`tool('refund_order', { execute() { location.href = '/next'; return 'done'; } })`, {
      origin,
    });
    const answer = await tab.call('refund_order');
    const { response } = await tab.start('hatchway_get_action_status', {
      approval_id: answer.approval_id,
      wait_ms: 20_000,
    });
    const navigated = tab.page.waitForNavigation();
    await h.approve(answer);
    await expect.poll(async () => (await h.card(answer)).state.phase).toBe('ended');
    serve('Next');
    await navigated;
    expect((await response).output).toMatchObject({ status: 'PENDING' });
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED', result: 'done' });
  });

  test('a prerendered page runs nothing before it is shown, and is guarded after', async () => {
    const origin = h.sites.newOrigin();
    for (const path of ['/ready', '/shown']) h.sites.page('', { origin, path });
    const fetched = (path) => h.sites.requests.some((request) => request.origin === origin && request.path === path);
    const script = `window.early = document.prerendering; ${SHOP} fetch('/ready');
      document.addEventListener('prerenderingchange', () => fetch('/shown'));`;
    h.sites.page(`<script>${script}</script>`, { origin, path: '/next' });
    const rules = '<script type="speculationrules">{"prerender":[{"urls":["/next"]}]}</script><a href="/next">Next</a>';
    // No agent here: a DevTools session of its own keeps a page from prerendering.
    const first = await h.browser.newPage();
    onTestFinished(() => first.close());
    await first.goto(h.sites.page(rules, { origin }));
    await expect.poll(() => fetched('/ready')).toBe(true);
    expect(await h.events({ origin })).toEqual([]);
    await first.evaluate('setTimeout(() => document.links[0].click())');
    await expect.poll(() => fetched('/shown')).toBe(true);
    // Puppeteer can lose a page as it is shown, so the test has a session of its own, and calls from within the page.
    const root = await h.browser.target().createCDPSession();
    const { targetInfos } = await root.send('Target.getTargets');
    const shown = targetInfos.find(({ type, url }) => type === 'page' && url === `${origin}/next`);
    const session = await root.connection().createSession(shown);
    const evaluate = async (expression) =>
      (await session.send('Runtime.evaluate', { expression, awaitPromise: true, returnByValue: true })).result.value;
    async function call(name, input) {
      const tool = `(await document.modelContext.getTools()).find(({ name }) => name === '${name}')`;
      await expect.poll(() => evaluate(`(async () => !!${tool})()`)).toBe(true);
      const calling = `(async () => document.modelContext.executeTool(${tool}, ${JSON.stringify(input)}))()`;
      return JSON.parse(await evaluate(calling));
    }
    expect(await evaluate('early && !document.prerendering')).toBe(true);
    const card = await expectGuarded(h, { call, runs: () => evaluate('runs') });
    expect(card.place).toEqual({ origin, topOrigin: origin, frame: 'top' });
  });

  test('after a route change, calls are logged under the new URL', async () => {
    const tab = await h.script(SHOP);
    await tab.page.evaluate(`history.pushState(null, '', '/orders/7')`);
    expect((await expectGuarded(h, tab)).url).toBe(`${tab.origin}/orders/7`);
  });

  test.each(['update_note', 'refund_order'])(
    'a tab that closes while %s runs leaves an unknown outcome',
    async (name) => {
      const tab = await h.script(SLOW);
      if (name === 'refund_order') await h.approve(await tab.call(name));
      else await tab.waitFor(name).then(() => tab.start(name));
      await untilRunning(tab);
      await tab.page.close();
      await expect.poll(async () => (await storyOf(h, tab, name)).at(-1)).toBe('OUTCOME_UNKNOWN');
    },
  );

  test('an error is logged as a failure, and a result after a cancellation as late', async () => {
    const tab = await h.script(`${SLOW} tool('get_order', { execute() { throw new Error('No such order'); } });`);
    await tab.waitFor('update_note');
    const { cancel, response } = await tab.start('update_note');
    await untilRunning(tab);
    await cancel();
    expect((await response).status).toBe('Canceled');
    await expect(tab.call('get_order')).rejects.toThrow('No such order');
    await tab.page.evaluate(`finish('saved')`);
    await expect.poll(() => storyOf(h, tab, 'update_note')).toEqual(['decision', 'EXECUTED late']);
    expect(await storyOf(h, tab, 'get_order')).toEqual(['decision', 'FAILED']);
  });
});

test('a page without WebMCP does not wake the worker', async () => {
  const h = await ownBrowser();
  const worker = await h.worker();
  await expect.poll(() => worker.evaluate('chrome.tabs.onUpdated.hasListeners()').catch(() => {})).toBe(false);
  await expect.poll(() => worker.evaluate('chrome.alarms.getAll()')).toHaveLength(1);
  await worker.evaluate('chrome.alarms.clearAll()');
  await h.stopWorker();
  const plain = await h.open('<form><input name="q"></form><iframe srcdoc="Hello"></iframe>');
  await plain.page.reload();
  expect(await plain.names()).toEqual([]);
  expect(h.isWorkerRunning()).toBe(false);
});

test('a navigation wakes the worker if a request waits, so that the next page can tell what became of it', async () => {
  const h = await ownBrowser();
  const shop = await h.script(SHOP);
  const answer = await shop.call('refund_order');
  await h.stopWorker();
  await shop.page.goto(h.sites.page('No tools here', { origin: shop.origin, path: '/other' }));
  expect(await shop.outcome(answer)).toMatchObject({ status: 'APPROVAL_STALE', reason_code: 'document_gone' });
});

test.each([
  ['removed', (h) => h.browser.uninstallExtension(h.extensionId)],
  ['reloaded', (h) => h.browser.installExtension(resolve(EXTENSION))],
])('under a live page whose extension is %s, calls are refused and nothing runs', async (_, change) => {
  const h = await ownBrowser();
  const tab = await h.script(SHOP);
  await tab.call('get_order');
  await change(h);
  await expect
    .poll(() => tab.call('refund_order'))
    .toMatchObject({ status: 'UNAVAILABLE', reason_code: 'extension_gone' });
  expect(await tab.call('update_note')).toMatchObject({ status: 'UNAVAILABLE' });
  expect(await tab.runs()).toHaveLength(1);
});

test('a tab that was open before the install is shown as unguarded until it is reloaded', async () => {
  const h = await ownBrowser({ extensionPath: undefined });
  const tab = await h.script(`tool('refund_order')`);
  h.extensionId = await h.browser.installExtension(resolve(EXTENSION));
  await expect.poll(() => h.badge(tab)).toBe('!');
  expect(await unguardedIn(h, tab)).toEqual([{ name: 'refund_order', cause: 'before_install' }]);
  const person = await atPanel(h);
  await person.sees('either run unchecked or, if Hatchway guarded them before, refuse every call', '#view-approvals');
  await Promise.all([tab.page.waitForNavigation(), person.press('Reload the tab')]);
  await expectGuarded(h, tab);
});

test('a page that loaded while the extension was off is shown as unguarded once it is on', async () => {
  const h = await ownBrowser();
  await (await h.script(SHOP)).call('get_order');
  const { page: settings } = await h.visit('chrome://extensions');
  await settings.evaluate(() => chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true }));
  const turn = (on) => settings.evaluate((id, on) => chrome.management.setEnabled(id, on), h.extensionId, on);
  await turn(false);
  const tab = await h.script(`tool('refund_order')`);
  await turn(true);
  await expect.poll(() => h.badge(tab)).toBe('!');
  expect(await unguardedIn(h, tab)).toEqual([{ name: 'refund_order', cause: 'before_install' }]);
});

test('a browser restart ends what was open, truthfully, and keeps the log', async () => {
  const userDataDir = mkdtempSync(join(tmpdir(), 'hatchway-profile-'));
  onTestFinished(() => rmSync(userDataDir, { recursive: true, force: true }));
  const first = await startHatchway({ userDataDir });
  const [waiting, running] = [await first.script(SLOW), await first.script(SLOW)];
  await waiting.call('refund_order');
  await first.approve(await running.call('refund_order'));
  await untilRunning(running);
  await first.close();

  const h = await ownBrowser({ userDataDir });
  await expect.poll(() => storyOf(h, waiting, 'refund_order')).toEqual(['decision', 'staleness']);
  expect(await storyOf(h, running, 'refund_order')).toEqual(['decision', 'approval', 'start', 'OUTCOME_UNKNOWN']);
  await expect.poll(h.state).toBeDefined();
  expect(await h.cards()).toEqual([]);
});

test('what a page did while no worker ran is found out by the next', async () => {
  const h = await ownBrowser();
  const [running, waiting] = [await h.script(SLOW), await h.script(SHOP)];
  await running.waitFor('update_note');
  await running.start('update_note');
  await untilRunning(running);
  const answer = await waiting.call('refund_order');
  await h.stopWorker();
  await waiting.page.evaluate('refundTool.abort()');
  await running.page.close();
  expect(await waiting.outcome(answer)).toMatchObject({ status: 'APPROVAL_STALE', reason_code: 'tool_gone' });
  await expect.poll(() => storyOf(h, running, 'update_note')).toEqual(['decision', 'OUTCOME_UNKNOWN']);
});
