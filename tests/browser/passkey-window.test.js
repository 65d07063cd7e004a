import axe from 'axe-core';
import { beforeEach, describe, expect, test } from 'vitest';
import { exportLog } from '../../src/cli/demo/drive-panel';
import { GATE_PORT } from '../../src/protocol/gate-port';
import { HOLD_PORT } from '../../src/protocol/hold';
import { useHatchway } from './support/hatchway';
import { connectToWorker, sendCommand } from './support/in-panel';
import { atPanel } from './support/person';
import { SHOP } from './support/shop';
import { verifyWithCli } from './support/verify';
import { addAuthenticator, signChallenge } from './support/webauthn';

const h = useHatchway();
const FAILED = 'The passkey did not confirm this';
let person;
/** The person's key. A virtual authenticator serves one page, so each window is given a copy. */
let credential;

/** How passkey providers fail in a side panel. The last pays no heed to its signal either. */
const FAULTS = {
  'is refused at once': `() => Promise.reject(new DOMException('Not allowed', 'NotAllowedError'))`,
  throws: `() => { throw new Error('The provider broke.') }`,
  'gives nothing': 'async () => null',
  hangs: '() => new Promise(() => {})',
};
const breakPanel = (fault) =>
  person.page.evaluate(`navigator.credentials.get = navigator.credentials.create = ${FAULTS[fault]}`);

const windows = () => h.browser.targets().filter((target) => target.url().includes('/passkey.html#'));
const button = (name) => `::-p-aria([name="${name}"][role="button"])`;

async function openWindow(name = 'Try in a window') {
  const earlier = windows();
  await person.press(name);
  const target = await h.browser.waitForTarget((one) => windows().includes(one) && !earlier.includes(one));
  const page = await target.asPage();
  const { session, authenticatorId } = await addAuthenticator(page);
  const webAuthn = (method, params) => session.send(`WebAuthn.${method}`, { authenticatorId, ...params });
  if (credential) await webAuthn('addCredential', { credential });
  await page.waitForSelector('button');
  // The window may be gone before the click is acknowledged.
  const press = async (name) => (await page.waitForSelector(button(name))).click().catch(() => {});
  return { page, webAuthn, press };
}

async function enrolInWindow() {
  await person.press('Enrol a passkey');
  const window = await openWindow();
  await window.press('Make a passkey');
  await window.page.waitForSelector(button('Use my passkey'));
  const [made] = (await window.webAuthn('getCredentials')).credentials;
  credential = { ...made, rpId: `chrome-extension://${h.extensionId}` };
  await window.press('Use my passkey');
  await person.find('Remove the passkey');
  await expect.poll(windows).toEqual([]);
}

/** A refund whose Approve has been pressed. */
async function approving() {
  const tab = await h.script(SHOP);
  const answer = await tab.call('refund_order', { id: 'A1' });
  const { id, digest } = await h.card(answer);
  await person.press('Approve');
  await person.find('Try in a window');
  const stillWaits = async () => {
    expect(await tab.outcome(answer, 0)).toMatchObject({ status: 'PENDING' });
    expect(await tab.runs()).toEqual([]);
  };
  const hasRun = async () => {
    await expect.poll(tab.runs).toHaveLength(1);
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED', decided_by: 'passkey' });
    await expect.poll(windows).toEqual([]);
  };
  return { tab, answer, stillWaits, hasRun, command: { type: 'approve', requests: [{ id, digest }] } };
}

beforeEach(async () => {
  person = await atPanel(h);
  await expect.poll(h.state).toBeDefined();
  if (!(await h.state()).passkey) credential = undefined;
  await breakPanel('is refused at once');
});

test.each(Object.keys(FAULTS))('where the panel’s prompt %s, a window enrols, approves and removes', async (fault) => {
  await breakPanel(fault);
  await enrolInWindow();
  const { hasRun } = await approving();
  const window = await openWindow();
  expect(await window.page.$eval('main', (main) => main.textContent)).toContain('You are approving refund_order on');
  await window.press('Use my passkey');
  await hasRun();
  await person.press('Remove the passkey');
  await (await openWindow()).press('Use my passkey');
  await person.find('Enrol a passkey');
  expect(verifyWithCli(await exportLog(person.page))).toMatchObject({ exit: 0 });
});

describe('with a passkey that fails in the panel', () => {
  beforeEach(async () => {
    if (!credential) await enrolInWindow();
  });

  test('closing the window, a refusal in it and a stopped worker lose nothing', async () => {
    const { stillWaits, hasRun } = await approving();
    await (await openWindow()).page.close();
    await person.sees(FAILED, '.toasts');
    await stillWaits();

    const window = await openWindow();
    await window.webAuthn('setUserVerified', { isUserVerified: false });
    await window.press('Use my passkey');
    await window.page.waitForSelector('[role=alert]');
    await h.stopWorker();
    await stillWaits();
    await window.webAuthn('setUserVerified', { isUserVerified: true });
    await window.page.reload();
    await window.press('Use my passkey');
    await hasRun();
  });

  test('a real prompt that nobody answers is withdrawn for the window', async () => {
    await person.page.evaluate('delete navigator.credentials.get');
    const { session, authenticatorId } = await addAuthenticator(person.page);
    await session.send('WebAuthn.addCredential', { authenticatorId, credential });
    await session.send('WebAuthn.setAutomaticPresenceSimulation', { authenticatorId, enabled: false });
    const { hasRun } = await approving();
    await person.sees('Waiting for your passkey', '.toasts');
    await (await openWindow()).press('Use my passkey');
    await hasRun();
  });

  test('the window goes with the panel that opened it, and the card can be answered afresh', async () => {
    const { stillWaits, hasRun } = await approving();
    await openWindow();
    await person.page.reload();
    await expect.poll(windows).toEqual([]);
    await stillWaits();
    await breakPanel('hangs');
    await person.press('Approve');
    await (await openWindow()).press('Use my passkey');
    await hasRun();
  });

  test('the worker takes nothing from the window, not even an approval that is rightly signed', async () => {
    const { command, stillWaits } = await approving();
    const { page } = await openWindow();
    await page.click('h1');
    const assertion = await page.evaluate(signChallenge, (await h.send(command)).challenge);
    for (const [sent, proof] of [[command, assertion], [{ type: 'reject', ids: [command.requests[0].id] }]]) {
      await page.evaluate(connectToWorker);
      expect(await page.evaluate(sendCommand, sent, proof)).toEqual({ ok: false, code: 'disconnected' });
    }
    const heardOn = (name) =>
      new Promise((resolve) => {
        const port = chrome.runtime.connect({ name });
        port.onMessage.addListener(() => resolve('answered'));
        port.onDisconnect.addListener(() => resolve('disconnected'));
      });
    for (const name of [GATE_PORT, HOLD_PORT]) expect(await page.evaluate(heardOn, name)).toBe('disconnected');
    expect(await page.$(button('Approve'))).toBeNull();
    await stillWaits();
    expect(await h.send(command, assertion)).toMatchObject({ ok: true });
    await expect.poll(windows).toEqual([]);
  });

  test('a signature for anything else approves nothing, and the window is offered again', async () => {
    const { tab, stillWaits } = await approving();
    const { page } = await openWindow();
    await page.click('h1');
    const { challenge } = await h.send({ type: 'pause_site', origin: tab.origin });
    const assertion = await page.evaluate(signChallenge, challenge);
    await page.evaluate((assertion) => {
      new BroadcastChannel(`passkey-window ${location.hash.slice(1)}`).postMessage({ type: 'signed', assertion });
    }, assertion);
    await person.sees('could not verify its signature', '.toasts');
    await person.find('Try in a window');
    await stillWaits();
    expect((await h.state()).pauses).toEqual([]);
  });

  test.each([
    ['Cancel', () => person.press('Cancel')],
    ['a change on the card', () => person.press('Also allow later calls like this', 'checkbox')],
    ['a rejection', () => person.press('Reject')],
  ])('%s ends the offer and closes the window', async (_, act) => {
    const { tab } = await approving();
    await openWindow();
    await act();
    await expect.poll(windows).toEqual([]);
    await expect.poll(() => person.text('.toasts')).not.toContain('passkey');
    expect(await tab.runs()).toEqual([]);
  });

  test('only the person’s own press opens the window, and the keyboard is brought to it', async () => {
    await approving();
    await expect.poll(person.focused).toBe('Try in a window');
    await person.page.evaluate(() => document.activeElement.click());
    await person.page.evaluate(() => new Promise(requestAnimationFrame));
    expect(await person.text('.toasts')).toContain(FAILED);
    await person.press('Cancel');
    await expect.poll(person.focused).toBe('Approve');
  });

  test('axe finds no violation in the offer or the window, at 320 px', async () => {
    await approving();
    await person.sees(FAILED, '.toasts');
    const check = async (page) => {
      await page.setViewport({ width: 320, height: 900 });
      await page.evaluate(axe.source);
      for (const value of ['light', 'dark']) {
        await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
        expect((await page.evaluate('axe.run({ preload: false })')).violations).toEqual([]);
      }
    };
    await check(person.page);
    await check((await openWindow()).page);
    await check(person.page);
  });
});

test('a site can neither open nor frame the window, and opened by hand it has nothing to sign', async () => {
  const url = `chrome-extension://${h.extensionId}/passkey.html`;
  const { page } = await h.script('');
  await page.evaluate(
    (src) =>
      new Promise((onload) =>
        document.body.append(Object.assign(document.createElement('iframe'), { src, onload: () => onload() })),
      ),
    url,
  );
  const popup = h.browser.waitForTarget((target) => target.opener() === page.target());
  await page.evaluate((url) => void open(url), url);
  await expect.poll(async () => (await popup).url()).not.toBe('');
  const contexts = await person.page.evaluate(() => chrome.runtime.getContexts({}));
  expect(contexts.filter(({ documentUrl }) => documentUrl?.startsWith(url))).toEqual([]);

  const byHand = await h.visit(url);
  await byHand.page.waitForSelector('::-p-text(There is nothing to confirm)');
  expect(await byHand.page.$('button')).toBeNull();
});
