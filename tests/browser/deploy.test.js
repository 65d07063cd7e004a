import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { preset } from '../../src/policy/presets';
import { EXTENSION, startHatchway } from './support/hatchway';
import { writeConfinedBrowser } from './support/policies';

const SLOW = { timeout: 45_000, interval: 250 };
const LAUNCH = {
  // Installing by policy is background networking. With that on, every name but the test's own is made unknown.
  ignoreDefaultArgs: ['--disable-background-networking'],
  args: [
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE *.localhost',
    '--no-proxy-server',
    // In its namespace the browser is root, as which it starts only without a sandbox.
    '--no-sandbox',
  ],
};
const manifest = () => JSON.parse(readFileSync(join(EXTENSION, 'manifest.json'), 'utf8'));

async function serveFolder(folder) {
  const server = createServer(({ url }, response) =>
    readFile(join(folder, basename(url.split('?')[0]))).then(
      (bytes) => response.end(bytes),
      () => response.writeHead(404).end(),
    ),
  ).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Puppeteer can press the toolbar button of an unpacked extension only. */
async function openPanel(browser, id) {
  const page = await browser.newPage();
  await page.goto(`chrome-extension://${id}/review.html`);
  const windowId = await page.evaluate(async () => (await chrome.windows.getCurrent()).id);
  await page.evaluate((windowId) => chrome.sidePanel.open({ windowId }), windowId);
  return (await browser.waitForTarget((target) => target.url().includes(`${id}/sidepanel.html`))).asPage();
}

test('the ordinary build has no key and no update address, so its installs keep their id', () => {
  expect(manifest()).not.toHaveProperty('key');
  expect(manifest()).not.toHaveProperty('update_url');
});

test('a packed Hatchway is installed by its policy, and an update keeps its data', { timeout: 300_000 }, async ({
  skip,
}) => {
  const folder = mkdtempSync(join(tmpdir(), 'hatchway-deploy-'));
  const at = (...names) => join(folder, ...names);
  let h;
  onTestFinished(async () => {
    await h?.close();
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true, force: true });
  });
  mkdirSync(at('policies'));
  if (!(await writeConfinedBrowser(at('browser'), at('policies'))))
    skip(
      "A forced install must be confined to one browser. That needs Linux, unshare and the browser's policy folder.",
    );
  vi.stubEnv('CHROME_PATH', at('browser'));

  writeFileSync(at('rules.json'), JSON.stringify(preset()));
  writeFileSync(at('settings.json'), JSON.stringify({ lock_log: true }));
  const flags = ['--key', at('team.pem'), '--url', await serveFolder(at('out')), '--out', at('out')];
  const given = ['--ruleset', at('rules.json'), '--settings', at('settings.json')];
  const pack = (...more) =>
    promisify(execFile)(process.execPath, ['dist/cli/hatchway.js', 'pack', ...flags, ...given, ...more]);
  const [id] = /\b[a-p]{32}\b/.exec((await pack()).stdout);
  cpSync(at('out', 'hatchway.json'), at('policies', 'hatchway.json'));
  const label = { '3rdparty': { extensions: { [id]: { device_label: 'laptop-17' } } } };
  writeFileSync(at('policies', 'label.json'), JSON.stringify(label));
  // By default the browser lets no debugger into a forced extension, and the test is one.
  writeFileSync(at('policies', 'test.json'), JSON.stringify({ DeveloperToolsAvailability: 1 }));

  /** Gives the browser's own page of extensions. */
  async function start() {
    await h?.close();
    h = await startHatchway({ extensionPath: undefined, userDataDir: at('profile'), ...LAUNCH });
    let panel;
    h.panel = () => (panel ??= openPanel(h.browser, id));
    const page = await h.browser.newPage();
    await page.goto('chrome://extensions');
    return page;
  }
  const installed = (page) => () => page.evaluate((id) => chrome.management.get(id).catch(() => undefined), id);

  let extensions = await start();
  const forced = { installType: 'admin', enabled: true, mayDisable: false };
  await expect.poll(installed(extensions), SLOW).toMatchObject({ ...forced, version: manifest().version });
  const tab = await h.script(`tool('refund_order')`);
  expect((await tab.call('refund_order')).status).toBe('APPROVAL_REQUIRED');
  await expect
    .poll(h.state)
    .toMatchObject({ managed: true, locks: { isLogLocked: true }, labels: { device: 'laptop-17' } });
  await h.addRules({ id: 'mine', scope: { tools: ['export_*'] }, verdict: 'deny' });
  const [events, rules] = [await h.events(), await h.ownRules()];
  expect(events.find(({ kind }) => kind === 'decision')).toHaveProperty('managed_ruleset');

  cpSync(EXTENSION, at('next'), { recursive: true });
  writeFileSync(at('next', 'manifest.json'), JSON.stringify({ ...manifest(), version: '99.0.0' }));
  await pack('--extension', at('next'));
  extensions = await start();
  // The browser would look by itself within some hours. This is the page's Update button.
  await extensions.evaluate(() => void chrome.developerPrivate.autoUpdate());
  await expect.poll(installed(extensions), SLOW).toMatchObject({ ...forced, version: '99.0.0' });
  const later = await h.script(`tool('get_cart'); tool('export_all')`);
  expect(await later.call('get_cart')).toEqual({ done: 'get_cart' });
  expect((await h.events()).slice(0, events.length)).toEqual(events);
  expect(await h.ownRules()).toEqual(rules);
});
