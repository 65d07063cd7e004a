import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { cdpAgent } from '../../src/cli/demo/cdp-agent';
import { armedApprove, openPanel, pressApprove } from '../../src/cli/demo/drive-panel';
import { launchBrowser } from '../../src/cli/demo/launch';
import { serveDemo } from '../../src/cli/demo/serve';
import { EXTENSION } from './support/hatchway';

const REFUNDED = 'Refunded $12.50 of shipping on ORD-1042 to Mira Okonedo.';

const server = await serveDemo();
afterAll(() => server.close());

async function openShop(query, options) {
  const { browser, extensionId } = await launchBrowser({ headless: true, ...options });
  onTestFinished(() => browser.close());
  const shop = await browser.newPage();
  await shop.goto(server.url + query);
  await shop.waitForSelector('[data-webmcp]');
  return { shop, panel: extensionId && (await openPanel(shop, extensionId)) };
}

const textOf = async (page, selector) => (await page.waitForSelector(selector)).evaluate((node) => node.textContent);
const orderRow = (shop) => textOf(shop, 'tr:has(#open-ORD-1042)');

describe('without Hatchway', () => {
  test('the console plays the task with nobody asked, and refunds only once', async () => {
    const { shop } = await openShop('');
    await shop.click('#task-form button');
    expect(await textOf(shop, '.verdict')).toBe(REFUNDED);
    expect(await orderRow(shop)).toContain('$12.50 refunded');
    await shop.click('#task-form button');
    expect(await textOf(shop, '.verdict')).toContain('already been refunded');
  });

  test('the console calls any tool, and the shop shows what it wrote as text', async () => {
    const { shop } = await openShop('');
    await shop.click('#any-tool summary');
    await shop.type('[name=tool]', 'rename_product');
    await shop.locator('[name=input]').fill('{"sku":"SKU-101","name":"<b>Mug</b>"}');
    await shop.click('#call-form button');
    expect(await textOf(shop, 'tr.changed')).toContain('<b>Mug</b>');
  });

  test('the switches lead to the core catalog, whose form is a tool too', async () => {
    const { shop } = await openShop('?mode=staged');
    await Promise.all([shop.waitForNavigation(), shop.click('[data-value=core]')]);
    expect(shop.url()).toBe(`${server.url}?mode=staged&catalog=core`);
    const agent = cdpAgent(shop);
    await expect.poll(agent.list).toHaveLength(12);
    const answer = await agent.call('issue_store_credit', { customer_id: 'CUS-102', amount: 5, reason: 'Sorry' });
    expect(answer).toEqual({ customer_id: 'CUS-102', credit: 5 });
    expect(await textOf(shop, 'tr.changed')).toContain('$5.00');
  });

  test('a browser without WebMCP is told how to turn it on', async () => {
    const { shop } = await openShop('', { webmcp: false });
    await shop.waitForSelector('#no-webmcp', { visible: true });
    expect(await textOf(shop, '#no-webmcp')).toContain('--enable-features=WebMCP');
  });
});

describe('with Hatchway', () => {
  const guarded = { extensionPath: EXTENSION };
  // A locator waits for the button to hold still, and the opening panel narrows the page.
  const startTask = (shop) => shop.locator('#task-form button').click();

  test.each(['', '?catalog=core', '?mode=staged'])("the console's refund waits for Approve at /%s", async (query) => {
    const { shop, panel } = await openShop(query, guarded);
    await startTask(shop);
    await armedApprove(panel);
    expect(await orderRow(shop)).not.toContain('refunded');
    await pressApprove(panel);
    expect(await textOf(shop, '.verdict')).toBe(REFUNDED);
    expect(await orderRow(shop)).toContain('$12.50 refunded');
  });

  test('played again at once on a reloaded shop, the task asks again and really refunds', async () => {
    const { shop, panel } = await openShop('?catalog=core', guarded);
    for (let round = 0; round < 2; round++) {
      await startTask(shop);
      await pressApprove(panel);
      expect(await textOf(shop, '.verdict')).toBe(REFUNDED);
      expect(await orderRow(shop)).toContain('$12.50 refunded');
      await shop.reload();
      await shop.waitForSelector('[data-webmcp]');
    }
  });

  test('the console reports a rejection, and nothing is refunded', async () => {
    const { shop, panel } = await openShop('?catalog=core', guarded);
    await startTask(shop);
    await armedApprove(panel);
    await panel.locator('::-p-aria([name="Reject"][role="button"])').click();
    await shop.waitForSelector('.verdict.stop');
    expect(await textOf(shop, '#transcript')).toContain('rejected');
    expect(await orderRow(shop)).not.toContain('refunded');
  });

  test('hatchway demo plays the task from any folder, and leaves a screenshot and an intact export', async () => {
    const cwd = mkdtempSync(join(tmpdir(), 'hatchway-demo-'));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    const hatchway = (...args) =>
      promisify(execFile)(process.execPath, [resolve('dist/cli/hatchway.js'), ...args], { cwd });
    const { stdout } = await hatchway('demo', '--headless');
    expect(stdout).toMatch(/find_capabilities.*APPROVAL_REQUIRED.*pressing Approve.*APPROVED_EXECUTED/s);
    expect(readFileSync(join(cwd, 'hatchway-demo/panel.png'), 'latin1').slice(1, 4)).toBe('PNG');
    const { events } = JSON.parse(readFileSync(join(cwd, 'hatchway-demo/audit.json'), 'utf8'));
    expect(events).toContainEqual(expect.objectContaining({ kind: 'approval', tool: 'refund_shipping' }));
    await hatchway('verify', 'hatchway-demo/audit.json');
  });
});
