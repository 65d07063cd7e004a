import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import extract from 'extract-zip';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { cdpAgent } from '../../src/cli/demo/cdp-agent';
import { openPanel, pressApprove } from '../../src/cli/demo/drive-panel';
import { playHeadlineTask } from '../../src/cli/demo/headline-task';
import { launchBrowser } from '../../src/cli/demo/launch';
import { serveDemo } from '../../src/cli/demo/serve';

const folder = mkdtempSync(join(tmpdir(), 'hatchway-package-'));
const unzipped = join(folder, 'unzipped');
const read = (file) => readFileSync(join(unzipped, file), 'utf8');

beforeAll(async () => {
  // Zipping builds again, so it gets a folder of its own: other tests are using the usual one.
  const script = "await (await import('wxt')).zip({ outDir: process.argv[1] })";
  const env = { ...process.env, NODE_ENV: 'production' };
  await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', script, folder], { env });
  const zip = readdirSync(folder).find((file) => file.endsWith('-chrome.zip'));
  await extract(join(folder, zip), { dir: unzipped });
}, 240_000);
afterAll(() => rmSync(folder, { recursive: true, force: true }));

test('the unzipped package guards the headline task', async () => {
  const server = await serveDemo();
  onTestFinished(() => server.close());
  const { browser, extensionId } = await launchBrowser({ extensionPath: unzipped, headless: true });
  onTestFinished(() => browser.close());
  const shop = await browser.newPage();
  await shop.goto(server.url);
  await shop.waitForSelector('[data-webmcp=ready]');
  const panel = await openPanel(shop, extensionId);
  const outcome = await playHeadlineTask(cdpAgent(shop), () => pressApprove(panel));
  expect(outcome).toEqual({ orderId: 'ORD-1042', refunded: 12.5 });
});

test('the privacy statement justifies exactly the permissions that the manifest asks for', () => {
  const { permissions, host_permissions = [] } = JSON.parse(read('manifest.json'));
  const justified = [...readFileSync('docs/privacy.md', 'utf8').matchAll(/^\| `(.+?)` +\|/gm)].map(([, name]) => name);
  expect(justified.sort()).toEqual([...permissions, ...host_permissions].sort());
});

test('the package has the icons that the store asks for, and no sources or source maps', () => {
  expect(Object.keys(JSON.parse(read('manifest.json')).icons)).toEqual(['16', '32', '48', '128']);
  expect(readdirSync(unzipped, { recursive: true }).filter((file) => /\.(map|tsx?)$/.test(file))).toEqual([]);
});

test('the model and its runtime add at most 30 MB', () => {
  const files = readdirSync(unzipped, { recursive: true }).filter((file) => /model[-/\\]/.test(file));
  expect(files.reduce((sum, file) => sum + statSync(join(unzipped, file)).size, 0)).toBeLessThan(30e6);
});

test('the licences are those of what is bundled, and not of the tools that built it', () => {
  const licences = read('THIRD-PARTY-LICENCES.txt');
  for (const name of ['dexie', 'preact', 'zod']) expect(licences).toMatch(new RegExp(`^${name} \\d`, 'm'));
  for (const work of ['WordNet', 'all-MiniLM-L6-v2', 'ONNX Runtime']) expect(licences).toContain(work);
  expect(licences).not.toMatch(/^(vitest|puppeteer-core) \d/m);
});
