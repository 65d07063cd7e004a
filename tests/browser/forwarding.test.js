import { expect, onTestFinished, test } from 'vitest';
import { exportLog } from '../../src/cli/demo/drive-panel';
import { startCollector } from '../unit/log/collector';
import { connectAgent } from './support/agent';
import { ownBrowser } from './support/hatchway';
import { managedCopy } from './support/managed-copy';
import { atPanel } from './support/person';
import { verifyWithCli } from './support/verify';
import { addAuthenticator, createPasskey, signChallenge } from './support/webauthn';

const TOOLS = `tool('get_cart'); tool('add_to_cart')`;
const CREDENTIAL = 'made-up-credential';

async function setUp(optionsFor) {
  const collector = await startCollector();
  const h = await ownBrowser(optionsFor?.(collector));
  onTestFinished(collector.close);
  const form = { address: collector.address, headers: '', inputs: true, results: true };
  const isAllSent = async () => new Set(collector.seqs()).size === (await h.events()).length;
  return {
    h,
    collector,
    form,
    start: () => h.command({ type: 'set_collector', form }),
    allSent: () => expect.poll(isAllSent).toBe(true),
  };
}

test('a person sets it up in the panel, sees what goes where, and no credential or secret leaves in the log', async () => {
  const { h, collector, allSent } = await setUp();
  const tab = await h.script(TOOLS);
  await h.reject(await tab.call('add_to_cart', { card: '4111 1111 1111 1111', item: 'green-tea' }));
  const person = await atPanel(h);
  await person.show('Activity');
  await person.sees('Off. Your log stays in this browser.');
  // The chart comes last, and moves what is below it.
  await person.page.waitForSelector('#chart-title');
  await person.unfold('Send it to a collector');
  await person.type('Collector address', 'http://otel.example.com');
  await person.press('Start forwarding');
  await person.sees('must begin with https://');
  await person.type('Collector address', `${collector.address}/${CREDENTIAL}`);
  await person.type('Headers', `Authorization: Bearer ${CREDENTIAL}`);
  await person.press('Send inputs', 'checkbox');
  expect(collector.requests).toEqual([]);
  await person.press('Start forwarding');
  await allSent();
  await person.sees('Inputs are sent too, and results are not.');
  await person.sees('Everything has been sent.');
  expect(collector.requests[0].headers.authorization).toBe(`Bearer ${CREDENTIAL}`);
  expect(collector.file()).toContain('green-tea');
  expect(verifyWithCli(collector.file())).toMatchObject({ exit: 0, installs: [{ findings: [] }] });
  const told = [collector.file(), await exportLog(person.page), JSON.stringify(await h.state())].join();
  expect(told).not.toMatch(new RegExp(`${CREDENTIAL}|4111 1111`));
  await person.show('Approvals');
  await person.sees('Your log is sent to');

  await person.show('Activity');
  await person.page.waitForSelector('#chart-title');
  await person.press('Stop forwarding');
  await person.sees('Off. Your log stays in this browser.');
  expect((await h.events()).filter(({ name }) => name === 'forwarding').map(({ value }) => value?.by)).toEqual([
    'person',
    undefined,
  ]);
});

test('a collector that hangs holds up no call, and a worker that stops meanwhile sends the batch again', async () => {
  const { h, collector, start, allSent } = await setUp();
  collector.answer = () => new Promise(() => {});
  await start();
  const tab = await h.script(TOOLS);
  await expect.poll(() => collector.requests.length).toBe(1);
  expect(await tab.call('get_cart')).toEqual({ done: 'get_cart' });
  expect((await h.state()).forwarding).toMatchObject({ sent: 0 });
  collector.answer = undefined;
  await h.stopWorker();
  await allSent();
  expect(verifyWithCli(collector.file())).toMatchObject({ exit: 0 });
});

test('a collector that refuses is shown with the backlog, and can be tried again', async () => {
  const { h, collector, start, allSent } = await setUp();
  collector.answer = () => [401];
  await start();
  const person = await atPanel(h);
  await person.show('Activity');
  await person.press('Forwarding is failing');
  await person.sees('The collector refuses the log (HTTP 401)');
  expect(await person.text()).toMatch(/\d+ events? waits? to be sent/);
  collector.answer = undefined;
  await person.press('Try now');
  await allSent();
});

test('setting it up takes the passkey', async () => {
  const { h, form } = await setUp();
  const panel = await h.panel();
  await addAuthenticator(panel);
  // WebAuthn works only in a page that has the focus.
  await panel.locator('[role=tab]').click();
  const confirmed = async (command) => {
    const { challenge } = await h.send(command);
    expect((await h.state())?.forwarding).toBeUndefined();
    return h.send(command, await panel.evaluate(signChallenge, challenge));
  };
  await confirmed({ type: 'enrol_passkey', passkey: await panel.evaluate(createPasskey) });
  expect(await confirmed({ type: 'set_collector', form })).toMatchObject({ ok: true });
  expect((await h.events()).at(-1)).toMatchObject({ name: 'forwarding', assertion: expect.anything() });
});

test('the panel itself can connect nowhere', async () => {
  const { h, collector } = await setUp();
  const attempt = (url) =>
    fetch(url, { method: 'POST' }).then(
      () => 'sent',
      () => 'blocked',
    );
  expect([await (await h.panel()).evaluate(attempt, collector.address), collector.requests]).toEqual(['blocked', []]);
});

test("an admin's collector gets the labelled log, cannot be switched off, and gets nothing from incognito", async ({
  skip,
}) => {
  const { extensionPath: path, setPolicy } = await managedCopy(skip);
  const { h, collector, allSent } = await setUp(({ address }) => {
    setPolicy({ collector: address, collector_headers: `X-Token: ${CREDENTIAL}`, device_label: 'LT-1' });
    return { extensionPath: undefined };
  });
  const session = await h.browser.target().createCDPSession();
  h.extensionId = (await session.send('Extensions.loadUnpacked', { path, enableInIncognito: true })).id;
  const person = await atPanel(h);
  await person.sees('Your administrator has your log sent to');
  expect(await h.send({ type: 'set_collector', form: null })).toMatchObject({ code: 'managed' });
  expect(JSON.parse(await exportLog(person.page)).labels).toEqual({ device: 'LT-1' });

  const url = h.sites.page(`<script>tool('get_private_marker')</script>`);
  await person.page.evaluate((url) => void chrome.windows.create({ incognito: true, url }), url);
  const agent = await connectAgent(await (await h.browser.waitForTarget((target) => target.url() === url)).page());
  await agent.call('get_private_marker');
  // Two deliveries later, an incognito worker would have made its own.
  const tab = await h.script(TOOLS);
  for (const _ of [1, 2]) await tab.call('get_cart').then(allSent);
  expect(verifyWithCli(collector.file()).installs).toMatchObject([{ intact: true, labels: { device: 'LT-1' } }]);
  expect(collector.file()).not.toMatch(new RegExp(`get_private_marker|${CREDENTIAL}`));
  expect(collector.requests[0].headers['x-token']).toBe(CREDENTIAL);
});
