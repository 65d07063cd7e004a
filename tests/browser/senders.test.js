import { expect, test } from 'vitest';
import { useHatchway } from './support/hatchway';
import { connectToWorker, sendCommand } from './support/in-panel';
import { SHOP, storyOf } from './support/shop';
import { inContentScript } from './support/worlds';

const h = useHatchway();

/** A waiting refund, and the very command that would approve it. */
async function waiting() {
  const tab = await h.script(SHOP);
  const answer = await tab.call('refund_order', { id: 'A1' });
  const { id, digest } = await h.card(answer);
  const stillWaits = async () => {
    expect(await tab.outcome(answer, 0)).toMatchObject({ status: 'PENDING' });
    expect(await tab.runs()).toEqual([]);
  };
  return { tab, answer, stillWaits, command: { type: 'approve', requests: [{ id, digest }] } };
}

test('a page cannot approve: it has no way to the worker', async () => {
  const { tab, command, stillWaits } = await waiting();
  const runtime = await tab.page.evaluate((command) => {
    postMessage({ id: 1, command }, '*');
    for (const type of ['gate', 'page', 'hatchway:pair'])
      dispatchEvent(new CustomEvent(type, { detail: JSON.stringify(command) }));
    return typeof chrome.runtime;
  }, command);
  expect(runtime).toBe('undefined');
  await stillWaits();
});

test.each(['panel', 'gate'])('a content script cannot approve, on a port named %s', async (name) => {
  const { tab, command, stillWaits } = await waiting();
  const heard = await inContentScript(
    tab.page,
    `new Promise((resolve) => {
      const message = ${JSON.stringify({ id: 1, command })};
      chrome.runtime.sendMessage(message).catch(() => {});
      const port = chrome.runtime.connect({ name: '${name}' });
      port.onMessage.addListener(() => resolve('answered'));
      port.onDisconnect.addListener(() => resolve('disconnected'));
      port.postMessage(message);
    })`,
  );
  expect(heard).toBe('disconnected');
  await stillWaits();
});

test('a content script cannot read what the worker keeps in extension storage', async () => {
  const { tab } = await waiting();
  const read = (area) =>
    inContentScript(tab.page, `(async () => chrome.storage.${area}.get(null))().then(() => 'read', () => 'refused')`);
  expect([await read('session'), await read('local')]).toEqual(['refused', 'refused']);
});

test('the panel’s page in a tab cannot approve, even while the real panel is open', async () => {
  const { command, stillWaits } = await waiting();
  const { page } = await h.visit(`chrome-extension://${h.extensionId}/sidepanel.html`);
  await page.evaluate(connectToWorker);
  expect(await page.evaluate(sendCommand, command)).toEqual({ ok: false, code: 'disconnected' });
  expect(await page.$('::-p-aria([name="Approve"][role="button"])')).toBeNull();
  await stillWaits();
});

test('the panel’s page does not load in a frame, of a site or of the extension', async () => {
  const { tab, stillWaits } = await waiting();
  const url = `chrome-extension://${h.extensionId}/sidepanel.html`;
  for (const page of [tab.page, await h.panel()]) {
    await page.evaluate(
      (src) =>
        new Promise((onload) =>
          document.body.append(Object.assign(document.createElement('iframe'), { src, onload: () => onload() })),
        ),
      url,
    );
    const framed = await (await h.worker()).evaluate(async () =>
      (await chrome.runtime.getContexts({})).filter(({ frameId }) => frameId > 0),
    );
    expect(framed).toEqual([]);
    await page.evaluate(() => document.querySelector('iframe').remove());
  }
  await stillWaits();
});

test('a request takes one answer: of two approvals one counts, and none after a rejection', async () => {
  const { tab, answer, command } = await waiting();
  const replies = await Promise.all([h.send(command), h.send(command)]);
  expect(replies.map(({ ok }) => ok).sort()).toEqual([false, true]);
  await tab.outcome(answer);
  expect(await h.send({ type: 'reject', ids: [answer.approval_id] })).toMatchObject({ code: 'not_pending' });
  expect(await storyOf(h, tab, 'refund_order')).toEqual(['decision', 'approval', 'start', 'EXECUTED']);

  const second = await waiting();
  await h.reject(second.answer);
  expect(await h.send(second.command)).toMatchObject({ code: 'not_pending' });
  expect(await second.tab.runs()).toEqual([]);
});

test('an approval must name the digest of what the card showed', async () => {
  const { answer, stillWaits } = await waiting();
  expect(await h.send({ type: 'approve', requests: [{ id: answer.approval_id, digest: 'other' }] })).toMatchObject({
    code: 'changed',
  });
  await stillWaits();
});
