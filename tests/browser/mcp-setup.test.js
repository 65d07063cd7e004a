import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ownDoor } from './support/door';
import { configure, strayTools } from './support/exposure';
import { ownBrowser } from './support/hatchway';
import { temporaryUser } from './support/mcp-client';
import { atPanel } from './support/person';
import { SHOP } from './support/shop';

const ORDER = { id: 'A1' };
const NEVER_ANSWERS = `tool('update_note', { execute: () => new Promise(() => {}) })`;

function ownUser() {
  const user = temporaryUser();
  onTestFinished(user.remove);
  return user;
}

test.runIf(process.platform === 'linux')(
  'one command and one approval connect an agent, and --remove undoes it',
  async () => {
    const user = ownUser();
    const h = await ownBrowser({ userDataDir: user.userDataDir });
    const person = await atPanel(h);
    const configuration = join(user.home, '.cursor/mcp.json');
    mkdirSync(join(user.home, '.cursor'));
    writeFileSync(configuration, '{ "mcpServers": { "other": { "command": "other" } } }');
    expect(await user.run('doctor')).toMatchObject({
      exit: 1,
      output: expect.stringContaining('Run hatchway connect'),
    });

    expect(await user.run('connect', '--client', 'cursor')).toMatchObject({ exit: 0 });
    await expect.poll(async () => (await h.state()).hasHost).toBe(true);
    const { mcpServers } = JSON.parse(readFileSync(configuration, 'utf8'));
    expect(Object.keys(mcpServers)).toEqual(['other', 'hatchway']);
    const agent = await user.agent('cursor', { server: mcpServers.hatchway });
    onTestFinished(agent.close);
    await person.sees((await agent.use('list_tabs')).code);
    await person.press('Approve');
    await person.seesCards(0);
    await h.script(SHOP);
    await expect.poll(async () => (await agent.use('list_tabs')).tabs).toHaveLength(1);
    expect(statSync(join(user.home, '.hatchway/hosts')).mode & 0o777).toBe(0o700);
    await expect
      .poll(() => user.run('doctor'))
      .toMatchObject({ exit: 0, output: expect.stringContaining('WebMCP is on.') });

    const manifest = join(user.userDataDir, 'NativeMessagingHosts/hatchway.mcp_host.json');
    expect(existsSync(manifest)).toBe(true);
    expect(await user.run('connect', '--remove')).toMatchObject({ exit: 0 });
    expect(existsSync(manifest)).toBe(false);
  },
);

test('bad usage of the three commands exits 2', async () => {
  const user = ownUser();
  for (const args of [['mcp'], ['mcp', '--agent', 'a b'], ['connect', '--id', 'x'], ['doctor', '--endpoint', 'ftp://']])
    expect(await user.run(...args)).toMatchObject({ exit: 2 });
});

test('doctor fails while a tab has unguarded tools, a site is paused or site access is off', async () => {
  const h = await ownDoor();
  const doctor = () => h.user.run('doctor', '--user-data-dir', h.user.userDataDir);
  const fault = (text) => ({ exit: 1, output: expect.stringContaining(text) });
  const stray = await h.script(strayTools(1));
  await expect.poll(() => h.badge(stray)).toBe('!');
  expect(await doctor()).toMatchObject(fault('There are unguarded tools in 1 open tab'));
  await stray.page.close();
  const { origin } = await h.script(`tool('refund_order')`);
  await h.command({ type: 'pause_site', origin });
  expect(await doctor()).toMatchObject(fault('paused in 1 open tab'));
  await h.command({ type: 'resume_site', origin });
  expect(await doctor()).toMatchObject({ exit: 0 });
  await configure(h, { hostAccess: 'ON_CLICK' });
  expect(await doctor()).toMatchObject(fault('does not have access to all sites'));
  expect(await (await h.paired()).use('list_tabs')).toMatchObject({ reason_code: 'no_site_access' });
});

test('doctor does not take the answer of another browser or extension for the one that it was asked about', async () => {
  const h = await ownDoor();
  const [folder, id] = [join(h.user.home, 'typo'), 'a'.repeat(32)];
  expect((await h.user.run('connect', '--user-data-dir', folder, '--id', id)).output).toContain('No browser has used');
  const other = { exit: 1, output: expect.stringContaining('Another browser answers') };
  expect(await h.user.run('doctor', '--user-data-dir', folder)).toMatchObject(other);
  expect(await h.user.run('doctor', '--user-data-dir', h.user.userDataDir, '--id', id)).toMatchObject(other);
});

test("connecting again keeps what the person has added to Cursor's server, and a file of another shape is left alone", async () => {
  const user = ownUser();
  const file = join(user.home, '.cursor/mcp.json');
  const connect = (content) => {
    writeFileSync(file, JSON.stringify(content));
    return user.run('connect', '--client', 'cursor', '--user-data-dir', user.userDataDir, '--id', 'a'.repeat(32));
  };
  mkdirSync(join(user.home, '.cursor'));
  const flags = ['mcp', '--agent', 'mine', '--wait', '20'];
  await connect({ mcpServers: { hatchway: { command: 'old', args: ['old.js', ...flags], env: { A: '1' } } } });
  expect(JSON.parse(readFileSync(file, 'utf8')).mcpServers.hatchway).toMatchObject({
    command: process.execPath,
    args: [expect.stringContaining('hatchway.js'), ...flags],
    env: { A: '1' },
  });
  for (const content of [[], { mcpServers: null }])
    expect(await connect(content)).toMatchObject({ exit: 1, output: expect.stringContaining('left as it is') });
});

test('doctor says when WebMCP is off', async () => {
  const h = await ownDoor({ webmcp: false });
  await h.open('<p>Hello');
  // Of a page that is slow to answer, it says that it does not know.
  await expect
    .poll(() => h.user.run('doctor', '--user-data-dir', h.user.userDataDir))
    .toMatchObject({ exit: 1, output: expect.stringContaining('WebMCP is off') });
});

describe('either side may stop', () => {
  /** Until this note the command may not know of the request, and rightly calls the outcome unknown. */
  async function untilWaiting(agent, tab) {
    const notes = [];
    const call = agent.call(tab.id, 'refund_order', ORDER, { onprogress: ({ message }) => notes.push(message) });
    await expect.poll(() => notes.join()).toContain('Waiting for the user');
    return { call };
  }

  test('an agent that starts first is UNAVAILABLE, and its pairing outlives a restart of the browser', async () => {
    const user = ownUser();
    const agent = await user.agent('early');
    onTestFinished(agent.close);
    expect(await agent.use('list_tabs')).toMatchObject({ status: 'UNAVAILABLE' });
    const first = await ownDoor({ user });
    await agent.use('list_tabs');
    await first.command({ type: 'pair_agent', id: (await first.pairingOf(agent)).id });
    await first.browser.close();
    // This returns only once the connection to the host has ended.
    await agent.use('list_tabs');
    expect(await agent.call(1, 'get_order')).toMatchObject({ status: 'UNAVAILABLE' });
    expect(await user.run('doctor', '--user-data-dir', user.userDataDir)).toMatchObject({ exit: 1 });

    // With no panel this time.
    const second = await ownBrowser({ userDataDir: user.userDataDir });
    await second.script(SHOP);
    await expect.poll(async () => (await agent.use('list_tabs')).tabs).toHaveLength(1);
    expect(await agent.call((await agent.use('list_tabs')).tabs[0].tab, 'get_order')).toMatchObject(ORDER);
  });

  test('a call that was dispatched when the browser was killed is OUTCOME_UNKNOWN, and one that waited is not', async () => {
    const h = await ownDoor();
    const [agent, busy, asking] = [await h.paired(), await h.site(NEVER_ANSWERS), await h.site(SHOP)];
    const { call: waiting } = await untilWaiting(agent, asking);
    const running = agent.call(busy.id, 'update_note');
    await expect.poll(busy.runs).toHaveLength(1);
    h.browser.process().kill('SIGKILL');
    expect(await running).toMatchObject({ status: 'OUTCOME_UNKNOWN' });
    expect(await waiting).toMatchObject({ status: 'UNAVAILABLE' });
  });

  test('a waiting call outlives its host and its worker, and runs once', async () => {
    const h = await ownDoor();
    const [agent, tab] = [await h.paired(), await h.site(SHOP)];
    const { call } = await untilWaiting(agent, tab);
    const request = await h.waiting(tab);
    const killed = h.hostPid();
    process.kill(killed, 'SIGTERM');
    await expect.poll(h.hostPid).toSatisfy((pid) => pid > 0 && pid !== killed);
    await h.stopWorker();
    await h.approve(request);
    expect(await call).toMatchObject({ status: 'APPROVED_EXECUTED' });
    expect(await tab.runs()).toHaveLength(1);
  });

  test('an agent that starts again collects the outcome of its request', async () => {
    const h = await ownDoor();
    const [agent, tab] = [await h.paired({ flags: ['--wait', '0'] }), await h.site(SHOP)];
    const request = await agent.call(tab.id, 'refund_order', ORDER);
    await agent.close();
    await h.approve(request);
    await expect.poll(tab.runs).toHaveLength(1);
    const again = await h.agent(agent.name);
    expect(await again.call(tab.id, 'refund_order', ORDER)).toMatchObject({
      status: 'APPROVED_EXECUTED',
      repeat: true,
    });
    expect(await tab.runs()).toHaveLength(1);
  });
});
