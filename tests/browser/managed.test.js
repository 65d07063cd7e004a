import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { DEFAULT_KEEPING } from '../../src/log/format/keeping';
import { preset } from '../../src/policy/presets';
import { ownDoor } from './support/door';
import { startHatchway } from './support/hatchway';
import { ordersOf, STORE } from './support/made-up-sites';
import { managedCopy } from './support/managed-copy';
import { shownRules } from './support/rules-view';
import { SHOP } from './support/shop';
import { addAuthenticator, createPasskey, signChallenge } from './support/webauthn';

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
// A running browser reads its policy folder again only once nobody has written to it for five seconds. Each test here
// writes to it, so one in another file that changed a policy would wait for all of them.
const RELOAD = { timeout: 60_000, interval: 250 };

let folder;
let policyFile;
let setPolicy;
let h;

beforeEach(async ({ skip }) => {
  ({ folder, file: policyFile, setPolicy } = await managedCopy(skip));
  setPolicy({ required: true, ruleset: TEAM });
});

afterEach(async () => {
  await h?.close();
  h = undefined;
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

test('an admin can require the hold, whatever the person chose', async () => {
  setPolicy({ hold: true });
  await start();
  await (await h.panel()).evaluate(() => chrome.storage.local.set({ preferences: { hold: 'off', requestMinutes: 5 } }));
  await expect.poll(async () => (await h.send({ type: 'set_hold', isOn: false })).code, RELOAD).toBe('managed');
  await h.stopWorker();
  const tab = await h.open(STORE);
  await tab.call('checkout');
  await tab.page.click('#buy');
  expect(await ordersOf(tab)).toEqual([]);
});

test("an admin's settings are shown, locked, and the worker enforces them", async () => {
  setPolicy({ device_label: 'laptop-17', person_label: 'Ada', least_retention_days: 180, lock_log: true });
  await start();
  await expect.poll(await rulesView()).toMatch(/Locked[\s\S]*laptop-17[\s\S]*Ada[\s\S]*180 days[\s\S]*cannot erase/);
  expect((await h.send({ type: 'erase_site', site: 'shop.example' })).code).toBe('managed');
  expect((await h.send({ type: 'set_keeping', keeping: DEFAULT_KEEPING })).code).toBe('managed');
});

test('a setting that the browser drops for its type denies every call, and is named', async () => {
  setPolicy({ expected_keys: 'lock_log', lock_log: 'true' });
  await start();
  await expect.poll(await rulesView()).toMatch(/Every call is denied[\s\S]*"lock_log"/);
  expect((await (await h.script(TOOLS)).call('get_cart')).reason_code).toBe('managed_policy_invalid');
  expect((await h.send({ type: 'erase_site', site: 'shop.example' })).code).toBe('managed');
});

test('a required passkey must be enrolled first, confirms every approval, and stays', async () => {
  setPolicy({ require_passkey: true });
  await start();
  await expect.poll(async () => (await h.state())?.locks.isPasskeyRequired).toBe(true);
  const tab = await h.script(`tool('refund_order')`);
  const { id, digest } = await h.card(await tab.call('refund_order'));
  const approve = { type: 'approve', requests: [{ id, digest }] };
  const loosen = { type: 'use_preset', preset: 'observe', basedOn: (await h.ownRules()).version };
  for (const command of [approve, loosen, { type: 'pause_site', origin: tab.origin }])
    expect((await h.send(command)).code).toBe('no_passkey');
  await h.addRules({ id: 'stricter', scope: { tools: ['export_*'] }, verdict: 'deny' });

  const panel = await h.panel();
  await addAuthenticator(panel);
  await panel.locator('[role=tab]').click();
  const confirmed = async (command) =>
    h.send(command, await panel.evaluate(signChallenge, (await h.send(command)).challenge));
  expect((await confirmed({ type: 'enrol_passkey', passkey: await panel.evaluate(createPasskey) })).ok).toBe(true);
  for (const command of [{ type: 'remove_passkey' }, { type: 'set_passkey_scope', everyApproval: false }])
    expect((await h.send(command)).code).toBe('managed');
  expect(await tab.runs()).toEqual([]);
  expect((await confirmed(approve)).ok).toBe(true);
  await expect.poll(tab.runs).toHaveLength(1);
});

test('a grant answers a managed ask where the admin allows it', async () => {
  setPolicy({ ruleset: JSON.stringify({ ...preset(), allow_grants: true }) });
  await start();
  await expect.poll(isManaged).toBe(true);
  const tab = await h.script(`tool('refund_order')`);
  await h.approve(await tab.call('refund_order', { id: 1 }), { uses: 1, minutes: 5 });
  await expect.poll(async () => (await h.state()).grants).toHaveLength(1);
  expect(await tab.call('refund_order', { id: 2 })).toEqual({ done: 'refund_order' });
  expect((await tab.call('refund_order', { id: 3 })).status).toBe('APPROVAL_REQUIRED');
});

test('an admin can limit the names and sites of agents, and forbid those that are paired', async () => {
  setPolicy({ agent_names: 'codex', agent_sites: 'inside.localhost' });
  const door = await ownDoor({ extensionPath: join(folder, 'extension') });
  await expect.poll(async () => (await door.state()).agentPolicy.names).toEqual(['codex']);
  expect(await (await door.agent('cursor')).use('list_tabs')).toMatchObject({ reason_code: 'agent_forbidden' });
  const agent = await door.paired({ name: 'codex' });
  const inside = await door.site(SHOP, { origin: door.sites.newOrigin('inside') });
  await door.site(SHOP);
  expect((await agent.use('list_tabs')).tabs.map(({ tab }) => tab)).toEqual([inside.id]);
  setPolicy({ pairing: false });
  await expect.poll(() => agent.use('list_tabs'), RELOAD).toMatchObject({ reason_code: 'agent_forbidden' });
});
