import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { findBrowser } from '../../src/cli/demo/find-browser';
import { EXTENSION, startHatchway } from './support/hatchway';
import { shownRules } from './support/rules-view';

const TEAM = JSON.stringify({
  format: 'hatchway-rules',
  version: 1,
  name: 'Team',
  rules: [
    { id: 'no-export', scope: { tools: ['export_*'] }, verdict: 'deny' },
    { id: 'ask-writes', when: { risk: ['WRITE'] }, verdict: 'ask' },
  ],
});
const TOOLS = `tool('get_cart'); tool('add_to_cart'); tool('export_all')`;
// The browser lets its policy folder rest for some seconds before it reads it again.
const RELOAD = { timeout: 60_000, interval: 250 };

let folder;
let policyFile;
let setPolicy;
let h;

async function policyFolder() {
  if (process.platform !== 'linux') return undefined;
  const path = await findBrowser();
  if (/chromium/.test(path)) return '/etc/chromium/policies/managed';
  return `/etc/opt/${/google/.test(path) ? 'chrome' : 'chrome_for_testing'}/policies/managed`;
}

/** An unpacked extension's id follows from its path. */
function idOf(path) {
  const digits = createHash('sha256').update(path).digest('hex').slice(0, 32);
  return digits.replace(/./g, (digit) => String.fromCharCode(97 + Number.parseInt(digit, 16)));
}

// The folder serves every browser on the machine, so the policy is for a copy of the extension that only this test has.
beforeEach(async ({ skip }) => {
  const policies = await policyFolder();
  if (!policies) skip('Policy files exist only on Linux.');
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'hatchway-managed-')));
  cpSync(EXTENSION, join(folder, 'extension'), { recursive: true });
  const id = idOf(join(folder, 'extension'));
  const file = join(policies, `hatchway-test-${id}.json`);
  setPolicy = (values) => writeFileSync(file, JSON.stringify({ '3rdparty': { extensions: { [id]: values } } }));
  try {
    mkdirSync(policies, { recursive: true });
    setPolicy({ required: true, ruleset: TEAM });
    policyFile = file;
  } catch (error) {
    if (!['EACCES', 'EPERM', 'EROFS'].includes(error.code)) throw error;
    skip(`This test needs permission to write to ${policies}.`);
  }
});

afterEach(async () => {
  if (policyFile) rmSync(policyFile, { force: true });
  await h?.close();
  h = undefined;
  if (folder) rmSync(folder, { recursive: true, force: true });
});

async function start() {
  await h?.close();
  h = await startHatchway({ extensionPath: join(folder, 'extension'), userDataDir: join(folder, 'profile') });
}

const isManaged = async () => (await h.state())?.managed;

async function rulesView() {
  const panel = await h.panel();
  await panel.locator('::-p-aria([role="tab"][name="Rules"])').click();
  return () => shownRules(panel);
}

test('the person can tighten a managed ruleset, but neither loosen nor pause it, and it holds from a restart', async () => {
  await start();
  await expect.poll(isManaged).toBe(true);
  await expect.poll(await rulesView()).toMatch(/Locked[\s\S]*Deny export_\*/);
  const tab = await h.script(TOOLS);
  const [{ own, managed }] = await h.table('rulesInForce');
  await h.command({ type: 'use_preset', preset: 'observe', basedOn: own.version });
  await h.command({ type: 'set_tool_class', origin: tab.origin, tool: 'add_to_cart', risk: 'READ' });
  expect((await h.send({ type: 'pause_site', origin: tab.origin })).ok).toBe(false);

  expect(await tab.call('add_to_cart')).toMatchObject({ status: 'APPROVAL_REQUIRED', rule_id: 'ask-writes' });
  expect((await h.events(tab)).find(({ kind }) => kind === 'decision').managed_ruleset).toBe(managed.version);
  await expect.poll(tab.siteNames).toEqual(['add_to_cart', 'get_cart']);
  await h.addRules({ id: 'mine', scope: { tools: ['get_cart'] }, verdict: 'deny' });
  await expect.poll(tab.siteNames).toEqual(['add_to_cart']);

  await start();
  expect((await (await h.script(TOOLS)).call('add_to_cart')).status).toBe('APPROVAL_REQUIRED');
});

test('a ruleset of the wrong type denies every call, visibly, until the policy is withdrawn', async () => {
  setPolicy({ required: true, ruleset: JSON.parse(TEAM) });
  await start();
  await expect.poll(isManaged).toBe(true);
  await expect.poll(await rulesView()).toMatch(/Every call is denied[\s\S]*not one string/);
  const tab = await h.script(TOOLS);
  expect(await tab.call('get_cart')).toMatchObject({ status: 'POLICY_DENIED', reason_code: 'managed_policy_invalid' });
  await expect.poll(async () => (await h.state())?.fault).toBe('managed_policy');
  expect(await tab.runs()).toEqual([]);

  rmSync(policyFile);
  await expect.poll(isManaged, RELOAD).toBe(false);
  expect(await tab.call('get_cart')).toEqual({ done: 'get_cart' });
});
