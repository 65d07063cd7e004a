import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import axe from 'axe-core';
import { expect, onTestFinished, test } from 'vitest';
import { exportLog } from '../../src/cli/demo/drive-panel';
import { connectAgent } from './support/agent';
import { addDoor, ownDoor, useDoor } from './support/door';
import { EXTENSION, ownBrowser } from './support/hatchway';
import { temporaryUser } from './support/mcp-client';
import { atPanel } from './support/person';
import { SHOP } from './support/shop';
import { verifyWithCli } from './support/verify';
import { addAuthenticator, createPasskey, signChallenge } from './support/webauthn';

const h = useDoor();
const AT_ONCE = { flags: ['--wait', '0'] };
const ORDER = { id: 'A1' };
const changesOf = async ({ name }, door = h) =>
  (await door.events()).filter(({ kind, agent }) => kind === 'agent' && agent === name);

test('an agent can do nothing until the person approves the one card that has its code', async () => {
  const [agent, tab, person] = [await h.agent(), await h.site(SHOP), await atPanel(h)];
  const { status, code } = await agent.call(tab.id, 'get_order');
  expect(status).toBe('PAIRING_REQUIRED');
  expect(await agent.use('list_tabs')).toMatchObject({ status, code });
  await person.sees(code);
  await person.seesCards(1);
  expect(await tab.runs()).toEqual([]);
  await person.press('Approve');
  await person.seesCards(0);
  expect(await agent.call(tab.id, 'get_order')).toMatchObject(ORDER);

  const file = join(h.user.home, '.hatchway/agents', `${agent.name}.key`);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(JSON.stringify([await h.table('settings'), await h.events()])).not.toContain(readFileSync(file, 'utf8'));
  await person.sees('Last used');
});

test('a rejected agent gets no new card by calling again', async () => {
  const [agent, person] = [await h.agent(), await atPanel(h)];
  await agent.use('list_tabs');
  await person.press('Reject');
  await person.seesCards(0);
  expect(await agent.use('list_tabs')).toMatchObject({ reason_code: 'pairing_rejected' });
  expect((await h.state()).pairings).toEqual([]);
});

test('a paired name with another credential is not that agent', async () => {
  const first = await h.paired();
  const file = join(h.user.home, '.hatchway/agents', `${first.name}.key`);
  rmSync(file);
  const second = await h.agent(first.name);
  expect(await second.use('list_tabs')).toMatchObject({ status: 'PAIRING_REQUIRED' });
  const pairing = await h.pairingOf(second);
  expect(pairing.replaces.name).toBe(first.name);
  expect(await first.use('list_tabs')).toEqual({ tabs: [] });
  await h.command({ type: 'reject_agent', id: pairing.id });
});

test('a change of scope holds at once, also for a request that waits, and is logged', async () => {
  const [agent, inside, outside] = [await h.paired(AT_ONCE), await h.site(SHOP), await h.site(SHOP)];
  const request = await agent.call(outside.id, 'refund_order', ORDER);
  await h.command({ type: 'scope_agent', name: agent.name, origins: [inside.origin] });
  expect((await agent.use('list_tabs')).tabs.map(({ tab }) => tab)).toEqual([inside.id]);
  expect(await agent.call(outside.id, 'get_order')).toMatchObject({ reason_code: 'no_such_tab' });
  expect(await agent.use('read_page', { tab: outside.id })).toMatchObject({ reason_code: 'no_such_tab' });
  expect(await agent.use('open_page', { url: outside.url })).toMatchObject({ reason_code: 'out_of_scope' });
  await expect.poll(async () => (await h.events(outside)).map(({ kind }) => kind)).toContain('staleness');
  await (await atPanel(h)).seesCards(0);
  expect(request.status).toBe('APPROVAL_REQUIRED');
  const { approval_id } = request;
  expect(await agent.use('get_action_status', { approval_id })).toMatchObject({ reason_code: 'access_ended_first' });
  expect(await outside.runs()).toEqual([]);
  expect((await changesOf(agent)).at(-1)).toMatchObject({ change: 'scoped', origins: [inside.origin] });
});

test('revoking an agent ends the call that it waits on, and its next call is refused', async () => {
  const [agent, tab] = [await h.paired(), await h.site(SHOP)];
  const call = agent.call(tab.id, 'refund_order', ORDER);
  await h.card(await h.waiting(tab));
  await h.command({ type: 'revoke_agent', name: agent.name });
  expect(await call).toMatchObject({ isError: true });
  await (await atPanel(h)).seesCards(0);
  expect(await agent.call(tab.id, 'get_order')).toMatchObject({ status: 'PAIRING_REQUIRED' });
  expect(await tab.runs()).toEqual([]);
  await h.command({ type: 'reject_agent', id: (await h.pairingOf(agent)).id });
});

test.each([
  ['revoked', { type: 'revoke_agent' }, { status: 'PAIRING_REQUIRED', reason_code: 'no_longer_paired' }],
  [
    'limited',
    { type: 'scope_agent', origins: ['other.example'] },
    { status: 'RESULT_WITHHELD', reason_code: 'access_ended' },
  ],
])('an agent that is %s while its call runs is told so, and brings up no card to pair it', async (_, change, told) => {
  const source = `tool('refund_order', { execute: () => new Promise(() => {}) })`;
  const [agent, tab] = [await h.paired(), await h.site(source)];
  const call = agent.call(tab.id, 'refund_order', ORDER);
  await h.approve(await h.waiting(tab));
  await expect.poll(tab.runs).toHaveLength(1);
  await h.command({ ...change, name: agent.name });
  expect(await call).toMatchObject(told);
  expect((await h.state()).pairings.map(({ name }) => name)).not.toContain(agent.name);
});

test("neither another agent nor a caller with no name can read or join an agent's request", async () => {
  const [one, other, tab] = [await h.paired(AT_ONCE), await h.paired(AT_ONCE), await h.site(SHOP)];
  const { approval_id } = await one.call(tab.id, 'refund_order', ORDER);
  const unknown = { reason_code: 'unknown_approval' };
  expect(await other.use('get_action_status', { approval_id })).toMatchObject(unknown);
  expect(await tab.call('hatchway_get_action_status', { approval_id })).toMatchObject(unknown);
  expect((await other.use('get_rules', { tab: tab.id })).waiting).toEqual([]);
  expect((await one.use('get_rules', { tab: tab.id })).waiting).toMatchObject([{ approval_id }]);
  const same = await other.call(tab.id, 'refund_order', ORDER);
  expect(same.status).toBe('APPROVAL_REQUIRED');
  expect(same.approval_id).not.toBe(approval_id);
});

test('a rule for one agent holds for no other caller, and only that agent is told of it', async () => {
  const [one, other, tab] = [await h.paired(), await h.paired(), await h.site(SHOP)];
  const origins = [tab.origin];
  await h.addRules(
    { id: 'not-one', scope: { origins, agents: [one.name] }, when: { risk: ['WRITE'] }, verdict: 'deny' },
    { id: 'only-one', scope: { origins, except_agents: [one.name] }, when: { risk: ['READ'] }, verdict: 'deny' },
  );
  expect(await one.call(tab.id, 'update_note')).toMatchObject({ status: 'POLICY_DENIED' });
  expect(await other.call(tab.id, 'update_note')).toEqual({ done: 'update_note' });
  expect(await tab.call('update_note')).toEqual({ done: 'update_note' });
  expect(await one.call(tab.id, 'get_order')).toMatchObject(ORDER);
  expect(await other.call(tab.id, 'get_order')).toMatchObject({ status: 'POLICY_DENIED' });
  const told = async (agent) => (await agent.use('get_rules', { tab: tab.id })).rules.map(({ id }) => id);
  expect(await told(one)).toContain('not-one');
  expect(await told(other)).not.toContain('not-one');
});

test('a grant for one agent answers no other caller, and ends with its pairing', async () => {
  const [one, other, tab] = [await h.paired(AT_ONCE), await h.paired(AT_ONCE), await h.site(SHOP)];
  await h.approve(await one.call(tab.id, 'refund_order', ORDER), { agent: one.name });
  await expect.poll(tab.runs).toHaveLength(1);
  expect(await one.call(tab.id, 'refund_order', { id: 'B2' })).toEqual({ refunded: 'B2' });
  expect((await one.use('get_rules', { tab: tab.id })).grants[0].says).toContain('refund_order runs without asking');
  expect(await other.call(tab.id, 'refund_order', { id: 'C3' })).toMatchObject({ status: 'APPROVAL_REQUIRED' });
  expect(await tab.call('refund_order', { id: 'D4' })).toMatchObject({ status: 'APPROVAL_REQUIRED' });
  await h.command({ type: 'revoke_agent', name: one.name });
  await expect.poll(async () => (await h.state()).grants).toEqual([]);
});

test('the person can limit and revoke an agent by its controls, and axe finds no fault in them', async () => {
  const door = await ownDoor();
  const [agent, person] = [await door.agent(), await atPanel(door)];
  await person.page.setViewport({ width: 320, height: 3000 });
  await person.page.evaluate(axe.source);
  const faults = () => person.page.evaluate(async () => (await window.axe.run({ preload: false })).violations);
  await agent.use('list_tabs');
  await person.type('Sites that it may use', 'shop.example');
  await person.ready('Approve');
  expect(await faults()).toEqual([]);
  await person.press('Approve');
  await person.seesCards(0);
  await person.type('Sites that it may use', 'crm.example');
  expect(await faults()).toEqual([]);
  await person.press('Save its sites');
  await expect.poll(async () => (await door.state()).agents[0].origins).toEqual(['crm.example']);
  await person.press('Revoke');
  await person.sees('No agent is paired');
  expect(await changesOf(agent, door)).toMatchObject([
    { change: 'paired', origins: ['shop.example'] },
    { change: 'scoped' },
    { change: 'revoked' },
  ]);
});

test('Activity filters by agent, and the report counts its calls', async () => {
  const [one, other, tab] = [await h.paired(), await h.paired(), await h.site(SHOP)];
  await one.call(tab.id, 'get_order');
  await other.call(tab.id, 'update_note');
  const person = await atPanel(h);
  await person.show('Activity');
  await person.sees(`by ${other.name}`);
  await person.press('Filters');
  await (await person.find('Agent', 'combobox')).select(one.name);
  await expect.poll(person.text).not.toContain(`by ${other.name}`);
  await person.sees(`by ${one.name}`);
  const file = join(h.user.home, 'export.json');
  writeFileSync(file, await exportLog(person.page));
  expect((await h.user.run('report', file)).output).toMatch(new RegExp(`Agents[^]*${one.name}\\b`));
});

test('an incognito tab is not there for an agent, even where Hatchway guards it', async () => {
  const user = temporaryUser();
  onTestFinished(user.remove);
  const door = await ownBrowser({ userDataDir: user.userDataDir, extensionPath: undefined });
  const session = await door.browser.target().createCDPSession();
  const loaded = await session.send('Extensions.loadUnpacked', { path: resolve(EXTENSION), enableInIncognito: true });
  door.extensionId = loaded.id;
  await addDoor(door, user);
  const [agent, regular] = [await door.paired(), await door.site(SHOP)];
  const url = door.sites.page(`<script>${SHOP}</script>`);
  await (await door.panel()).evaluate((url) => void chrome.windows.create({ incognito: true, url }), url);
  const secluded = await connectAgent(
    await (await door.browser.waitForTarget((target) => target.url() === url)).page(),
  );
  expect(await secluded.call('refund_order', ORDER)).toMatchObject({ status: 'APPROVAL_REQUIRED' });
  expect((await agent.use('list_tabs')).tabs.map(({ tab }) => tab)).toEqual([regular.id]);
  // Ids are given in order, so the incognito tab has one of these.
  for (const tab of [1, 2, 3].map((step) => regular.id + step))
    expect(await agent.use('read_page', { tab })).toMatchObject({ reason_code: 'no_such_tab' });
});

test('with a passkey, pairing and widening need it, narrowing does not, and the log verifies', async () => {
  const door = await ownDoor();
  const { page } = await atPanel(door);
  await addAuthenticator(page);
  const passkey = await page.evaluate(createPasskey);
  async function confirmed(command) {
    const { code, challenge } = await door.send(command);
    expect(code).toBe('passkey_required');
    const assertion = await page.evaluate(signChallenge, { ...challenge, credentialId: passkey.credentialId });
    expect(await door.send(command, assertion)).toMatchObject({ ok: true });
  }
  await confirmed({ type: 'enrol_passkey', passkey });
  const agent = await door.agent();
  await agent.use('list_tabs');
  await confirmed({ type: 'pair_agent', id: (await door.pairingOf(agent)).id });
  await door.command({ type: 'scope_agent', name: agent.name, origins: ['shop.example'] });
  await confirmed({ type: 'scope_agent', name: agent.name });
  expect((await changesOf(agent, door)).map(({ assertion }) => !!assertion)).toEqual([true, false, true]);
  expect(verifyWithCli(await exportLog(page))).toMatchObject({ exit: 0 });
});
