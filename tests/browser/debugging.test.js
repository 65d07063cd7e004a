import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ownBrowser } from './support/hatchway';
import { managedCopy } from './support/managed-copy';
import { temporaryUser } from './support/mcp-client';
import { atPanel } from './support/person';
import { SHOP } from './support/shop';

const WARNING = 'A debugging client has attached';

async function withPort(options) {
  const user = temporaryUser();
  onTestFinished(user.remove);
  const { userDataDir } = user;
  const args = ['--remote-debugging-pipe', '--remote-debugging-port=0'];
  const h = await ownBrowser({ userDataDir, args, ...options });
  const [port] = readFileSync(join(userDataDir, 'DevToolsActivePort'), 'utf8').split('\n');
  const root = await h.browser.target().createCDPSession();
  return { ...h, user, root, endpoint: `http://127.0.0.1:${port}` };
}

/** Opens the side panel as the toolbar button does, without listening to it. */
async function openUnwatchedPanel(h, { page }) {
  const find = async () =>
    (await h.root.send('Target.getTargets')).targetInfos.find(({ url }) => /sidepanel/.test(url));
  const extension = (await h.browser.extensions()).get(h.extensionId);
  // The button does nothing until the worker has said that it opens the panel.
  await expect
    .poll(async () => (await find()) ?? void (await extension.triggerAction(page)), { interval: 1500 })
    .toBeDefined();
  return find();
}

/** Playwright MCP with its default flags. */
async function playwright({ user, endpoint }) {
  const args = [resolve('node_modules/@playwright/mcp/cli.js'), '--cdp-endpoint', endpoint];
  const server = { command: process.execPath, args, cwd: user.home, env: { HOME: user.home } };
  const { use, close } = await user.agent('playwright', { server });
  onTestFinished(close);
  const tabs = () => use('browser_tabs', { action: 'list' });
  async function select(address) {
    const line = (await tabs()).split('\n').find((text) => text.includes(address));
    await use('browser_tabs', { action: 'select', index: Number(/\d+/.exec(line)[0]) });
    await use('browser_snapshot');
  }
  return { use, tabs, select };
}

test('Playwright MCP approves its own call by default, and doctor says that it can', async () => {
  const h = await withPort();
  const tab = await h.script(SHOP);
  await atPanel(h);
  const agent = await playwright(h);
  await agent.select(tab.url);
  expect(await agent.use('webmcp_refund_order', { id: 'A1' })).toContain('APPROVAL_REQUIRED');
  await agent.select('sidepanel.html');
  await agent.use('browser_click', { target: 'role=button[name="Approve"]' });
  await expect.poll(tab.runs).toHaveLength(1);

  const { exit, output } = await h.user.run('doctor', '--endpoint', h.endpoint);
  expect(exit).toBe(1);
  expect(output).toContain('so approve its own calls');
  expect(output).toContain(`chrome-extension://${h.extensionId}`);
});

test('under the printed policy Playwright MCP cannot reach the panel, calls still ask, and doctor agrees', async ({
  skip,
}) => {
  const { extensionPath, id, setBrowserPolicy } = await managedCopy(skip);
  const user = temporaryUser();
  onTestFinished(user.remove);
  const printed = JSON.parse(/\{.*\}/.exec((await user.run('doctor', '--policy', '--id', id)).output)[0]);
  const [[name, blocked]] = Object.entries(printed);
  expect(blocked).toContain('chrome://extensions');
  // That entry would hold for every browser on the machine, and another test drives that page.
  setBrowserPolicy({ [name]: blocked.filter((url) => url.includes(id)) });

  const h = await withPort({ extensionPath });
  const tab = await h.script(SHOP);
  const panel = await openUnwatchedPanel(h, tab);
  const agent = await playwright(h);
  await agent.select(tab.url);
  expect(await agent.use('webmcp_refund_order', { id: 'A1' })).toContain('APPROVAL_REQUIRED');
  expect(await agent.tabs()).not.toContain('sidepanel');
  await expect(h.root.connection().createSession(panel)).rejects.toThrow('Not allowed');
  expect(await h.user.run('doctor', '--endpoint', h.endpoint)).toMatchObject({ exit: 0 });
  expect(await tab.runs()).toEqual([]);
});

test('doctor finds a worker that had stopped, and a browser without Hatchway', async () => {
  const h = await withPort();
  await h.stopWorker();
  expect((await h.user.run('doctor', '--endpoint', h.endpoint)).output).toContain('can attach to the worker');
  const bare = await withPort({ extensionPath: undefined });
  const { exit, output } = await bare.user.run('doctor', '--endpoint', bare.endpoint);
  expect([exit, output]).toEqual([1, expect.stringContaining('does not guard a new page')]);
});

test('the panel warns once a client listens to it, and not before', async () => {
  const h = await withPort();
  const session = await h.root.connection().createSession(await openUnwatchedPanel(h, await h.script(SHOP)));
  const evaluate = async (expression) =>
    (await session.send('Runtime.evaluate', { expression, awaitPromise: true })).result.value;
  const text = () => evaluate('document.body?.innerText');
  await expect.poll(text).toContain('Approvals');
  // The panel has looked once more when it next logs.
  await evaluate(`new Promise((looked) => {
    const { debug } = console;
    console.debug = (error) => (debug(error), setTimeout(looked, 100));
  })`);
  expect(await text()).not.toContain(WARNING);
  await session.send('Runtime.enable');
  await expect.poll(text).toContain(WARNING);
});
