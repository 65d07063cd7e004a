import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { configure, strayTools } from './support/exposure';
import { expectGuarded, unguardedIn } from './support/guarded';
import { EXTENSION, ownBrowser } from './support/hatchway';
import { atPanel } from './support/person';
import { writeConfinedBrowser } from './support/policies';

const REFUND = `tool('refund_order')`;

/** Read in the worker, so that the panel can stay closed. Without site access no tab can be found by its address. */
const activeBadge = async (h) =>
  (await h.worker()).evaluate(async () => {
    const [{ id: tabId }] = await chrome.tabs.query({ active: true });
    return chrome.action.getBadgeText({ tabId });
  });

const accessLog = async (h) =>
  (await h.events()).filter(({ name }) => name === 'site_access').map(({ value }) => value);

async function seesOnGuard(person) {
  await person.sees('This tab is guarded');
  await person.sees('Hatchway is on guard');
}

async function seesInstead(person, text) {
  await person.sees(text);
  await expect.poll(() => person.text()).not.toMatch(/on guard|is guarded|offers no tools/);
}

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'hatchway-status-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

describe('site access', () => {
  test.each([
    ['on click', { hostAccess: 'ON_CLICK' }],
    ['on some sites', { hostAccess: 'ON_SPECIFIC_SITES', site: 'http://other.localhost/*' }],
  ])(
    '%s is shown and logged, and a tab that loaded meanwhile is unguarded until it is reloaded',
    async (_, setting) => {
      const h = await ownBrowser();
      await h.script(REFUND);
      const person = await atPanel(h);
      await seesOnGuard(person);
      await person.show('Tools');
      await person.sees('refund_order');
      await person.sees('This tab is guarded');
      await person.show('Approvals');
      await configure(h, setting);
      const tab = await h.script(REFUND);
      await expect.poll(() => activeBadge(h)).toBe('!');
      await seesInstead(person, 'Site access is off');
      await person.find('Allow on all sites');
      await person.show('Tools');
      await seesInstead(person, 'Hatchway sees no tools here');
      expect(await person.text()).not.toContain('WebMCP is on');

      await configure(h, { hostAccess: 'ON_ALL_SITES' });
      await person.sees('1 tool is unguarded');
      expect(await person.text()).not.toContain('Site access is off');
      await expect.poll(() => h.badge(tab)).toBe('!');
      await expect.poll(() => accessLog(h)).toEqual(['off', 'on']);
      await Promise.all([tab.page.waitForNavigation(), person.press('Reload the tab')]);
      await person.show('Approvals');
      await seesOnGuard(person);
      await expect.poll(() => h.badge(tab)).toBe('');
      await expectGuarded(h, tab);
    },
  );

  test('a change wakes a stopped worker with the panel closed, and later workers log it no second time', async () => {
    const h = await ownBrowser();
    await (await h.script(`tool('get_order')`)).call('get_order');
    await h.stopWorker();
    await configure(h, { hostAccess: 'ON_CLICK' });
    await expect.poll(() => activeBadge(h)).toBe('!');
    const person = await atPanel(h);
    await h.stopWorker();
    await expect.poll(h.state).toMatchObject({ hasSiteAccess: false });
    await seesInstead(person, 'Site access is off');
    expect(await accessLog(h)).toEqual(['off']);
    await person.show('Activity');
    await person.sees('get_order', '.log-line');
    await person.type('Search the log', 'limited unguarded', 'searchbox');
    await expect.poll(() => person.text('.log-line')).not.toContain('get_order');
    await expect.poll(() => person.text('.log-line')).toMatch(/Site access was turned off or limited\s+Unguarded/);
    await person.press('Open the setting');
    await h.browser.waitForTarget((target) => target.url() === `chrome://extensions/?id=${h.extensionId}`);
  });

  test('a change while the extension was off is found when it starts', async () => {
    const h = await ownBrowser();
    await configure(h, {});
    const { page } = await h.visit('chrome://extensions');
    const turn = (on) => page.evaluate((id, on) => chrome.management.setEnabled(id, on), h.extensionId, on);
    await turn(false);
    await configure(h, { hostAccess: 'ON_CLICK' });
    await turn(true);
    await expect.poll(() => activeBadge(h)).toBe('!');
    await expect.poll(() => accessLog(h)).toEqual(['off']);
  });
});

test('the first screen counts the unguarded tools of all frames, and follows the tab as it moves on', async () => {
  const h = await ownBrowser();
  const origin = h.sites.newOrigin();
  const frame = h.sites.page(`<body><script>${strayTools(2)}</script>`);
  const tab = await h.open(`<body><iframe allow="tools" src="${frame}"></iframe><script>${strayTools(10)}</script>`);
  const person = await atPanel(h);
  await seesInstead(person, '12 tools are unguarded in this tab');
  await h.stopWorker();
  await expect.poll(() => h.state()).toBeDefined();
  await seesInstead(person, '12 tools are unguarded in this tab');
  await tab.page.goto(h.sites.page('No tools', { origin }));
  await seesOnGuard(person);
  await h.command({ type: 'pause_site', origin });
  await seesInstead(person, 'Paused on');
  await expect.poll(() => h.badge(tab)).toBe('off');
  await person.press('Resume');
  await seesOnGuard(person);
  for (const url of ['chrome://version', 'data:text/html,Hello']) {
    await tab.page.goto(url);
    await seesInstead(person, 'Hatchway does not run on this page');
    await tab.page.goto(origin);
    await seesOnGuard(person);
  }
});

test('tabs that are older than the install are not on guard, with no tools or with those of a polyfill', async () => {
  const h = await ownBrowser({ extensionPath: undefined, webmcp: false });
  const polyfilled = await h.script(`document.modelContext = { registerTool() {} }; ${REFUND}`);
  const plain = await h.open('No tools');
  h.extensionId = await h.browser.installExtension(resolve(EXTENSION));
  const person = await atPanel(h);
  await seesInstead(person, 'This tab is unguarded until you reload it');
  await expect.poll(() => h.badge(polyfilled)).toBe('!');
  expect(await unguardedIn(h, polyfilled)).toEqual([{ name: 'document.modelContext', cause: 'unwrapped_api' }]);
  expect(await h.badge(plain)).toBe('');
  await person.press('Reload the tab');
  await seesOnGuard(person);
});

test('a local file is on guard only with access to files, which is no part of site access', async () => {
  const h = await ownBrowser();
  const file = join(temporaryFolder(), 'page.html');
  writeFileSync(file, 'Hello');
  const isWorker = (target) => target.type() === 'service_worker';
  const first = await h.browser.waitForTarget(isWorker);
  await configure(h, { fileAccess: false });
  // The browser restarts the extension for this.
  await h.browser.waitForTarget((target) => isWorker(target) && target !== first);
  await h.visit(pathToFileURL(file).href);
  const person = await atPanel(h);
  await seesInstead(person, 'Allow access to file URLs');
  await h.open('No tools');
  await seesOnGuard(person);
});

test('a site that an admin keeps extensions off is shown as unguarded', async ({ skip }) => {
  const folder = temporaryFolder();
  const [script, policies] = [join(folder, 'browser'), join(folder, 'policies')];
  mkdirSync(policies);
  const ExtensionSettings = { '*': { runtime_blocked_hosts: ['*://bank.localhost'] } };
  writeFileSync(join(policies, 'hosts.json'), JSON.stringify({ ExtensionSettings }));
  if (!(await writeConfinedBrowser(script, policies))) skip('This machine cannot give a browser policies of its own.');
  vi.stubEnv('CHROME_PATH', script);
  onTestFinished(() => vi.unstubAllEnvs());
  const h = await ownBrowser({ args: ['--no-sandbox'] });
  await h.script(REFUND, { origin: h.sites.newOrigin('bank') });
  await seesInstead(await atPanel(h), 'Your organisation keeps extensions off this site');
  await expect.poll(() => activeBadge(h)).toBe('!');
});

test('a log that cannot be written shows on the badge and the first screen, until it can', async () => {
  const h = await ownBrowser();
  const tab = await h.script(`tool('get_order')`);
  await tab.call('get_order');
  const person = await atPanel(h);
  const worker = await h.worker();
  await worker.evaluate(() => {
    const { add, put } = IDBObjectStore.prototype;
    const fail = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
    Object.assign(IDBObjectStore.prototype, { add: fail, put: fail });
    globalThis.mend = () => void Object.assign(IDBObjectStore.prototype, { add, put });
  });
  expect(await tab.call('get_order')).toMatchObject({ status: 'UNAVAILABLE' });
  await seesInstead(person, 'Hatchway is refusing all calls');
  await expect.poll(() => h.badge(tab)).toBe('!');
  await worker.evaluate('mend()');
  await tab.call('get_order');
  await seesOnGuard(person);
  await expect.poll(() => h.badge(tab)).toBe('');
});
