import { beforeEach, expect, test } from 'vitest';
import { useHatchway } from './support/hatchway';
import { atPanel } from './support/person';

const h = useHatchway();
let person;

beforeEach(async () => {
  person = await atPanel(h);
  await person.seesCards(0);
});

async function ask(input = { amount: 5 }) {
  const tab = await h.script(`tool('refund_order')`);
  return { tab, answer: await tab.call('refund_order', input) };
}

/** Reject travels on the same port, so it would come too late for a request that had been approved. */
async function expectStillWaiting({ tab, answer }) {
  const [reject] = await person.findAll('Reject');
  expect(reject, 'the card still waits').toBeDefined();
  await reject.click();
  expect((await tab.outcome(answer)).status).toBe('REJECTED');
  expect(await tab.runs()).toEqual([]);
}

/**
 * Clicks Approve, going down and up that many milliseconds after its card was drawn in full. The events carry those
 * times as the system's do, so the test does not have to outrun a busy machine.
 */
async function askAndClick({ down, up }) {
  await person.page.evaluate(() => {
    const watcher = new MutationObserver(() => {
      if (!document.querySelector('article.card')?.textContent.includes('unchecked')) return;
      window.drawn = performance.timeOrigin + performance.now();
      watcher.disconnect();
    });
    watcher.observe(document.body, { childList: true, characterData: true, subtree: true });
  });
  const request = await ask();
  const point = await (await person.ready('Approve')).clickablePoint();
  const drawn = await person.page.evaluate('drawn');
  const session = await person.page.createCDPSession();
  for (const [type, after] of Object.entries({ mousePressed: down, mouseReleased: up })) {
    const timestamp = after === 'now' ? undefined : (drawn + after) / 1000;
    await session.send('Input.dispatchMouseEvent', { type, ...point, button: 'left', clickCount: 1, timestamp });
  }
  return request;
}

test('a real click on an armed Approve runs the call', async () => {
  const { tab, answer } = await askAndClick({ down: 'now', up: 'now' });
  expect((await tab.outcome(answer)).status).toBe('APPROVED_EXECUTED');
  expect(await tab.runs()).toEqual([{ name: 'refund_order', input: { amount: 5 } }]);
});

test('click() and dispatched events do not approve', async () => {
  const request = await ask();
  await (await person.ready('Approve')).evaluate((button) => {
    button.click();
    button.dispatchEvent(new PointerEvent('pointerdown', { bubbles: true }));
    button.dispatchEvent(new MouseEvent('click', { bubbles: true }));
    button.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
    button.click();
  });
  await expectStillWaiting(request);
});

test('a click that script makes during a real click elsewhere does not approve', async () => {
  const request = await ask();
  await (await person.ready('Approve')).evaluate((button) => {
    // A label passes the person's own click on to its control.
    button.id = 'target';
    const label = Object.assign(document.createElement('label'), { htmlFor: 'target', textContent: '.', id: 'decoy' });
    Object.assign(label.style, { position: 'fixed', inset: '0 0 auto', zIndex: 9 });
    label.onclick = () => button.click();
    document.body.append(label);
  });
  await person.page.click('#decoy');
  await person.page.$eval('#decoy', (label) => label.remove());
  await expectStillWaiting(request);
});

test('a click in the first 500 ms does not approve', async () => {
  await expectStillWaiting(await askAndClick({ down: 350, up: 400 }));
});

test('a press that began before arming does not approve when it ends after', async () => {
  await expectStillWaiting(await askAndClick({ down: 350, up: 'now' }));
});

test.each(['Enter', 'Space'])('a held %s does not approve', async (key) => {
  const request = await ask();
  const approve = await person.ready('Approve');
  await (await person.find('Approvals', 'tab')).focus();
  await person.page.keyboard.down(key);
  await approve.focus();
  await person.page.keyboard.down(key);
  await person.page.keyboard.down(key);
  await person.page.keyboard.up(key);
  await expectStillWaiting(request);
});

test('a new card neither moves nor disarms the one before it', async () => {
  const { tab } = await ask();
  const approve = await person.ready('Approve');
  const before = await approve.boundingBox();
  await tab.call('refund_order', { amount: 6 });
  await person.seesCards(2);
  expect(await approve.boundingBox()).toEqual(before);
  expect(await approve.evaluate((button) => button.ariaDisabled)).toBe('false');
});

test('a card that slides into the place of another is disarmed', async () => {
  await person.page.setViewport({ width: 360, height: 1400 });
  const { tab, answer } = await ask();
  await tab.call('refund_order', { amount: 6 });
  await person.seesCards(2);
  const [, second] = await person.findAll('Approve');
  await expect.poll(() => second.evaluate((button) => button.ariaDisabled)).toBe('false');
  await second.evaluate((button) => {
    window.disarmed = false;
    new MutationObserver(() => (window.disarmed ||= button.ariaDisabled === 'true')).observe(button, {
      attributes: true,
    });
  });
  await h.reject(answer);
  await expect.poll(() => person.page.evaluate('disarmed')).toBe(true);
});

test('in a small panel Approve is in view at once, and scrolling does not disarm it', async () => {
  await person.page.setViewport({ width: 320, height: 600 });
  await ask(Object.fromEntries(Array.from({ length: 25 }, (_, index) => [`field_${index}`, index])));
  const approve = await person.find('Approve');
  await expect.poll(() => approve.evaluate((button) => button.ariaDisabled)).toBe('false');
  expect(await approve.isIntersectingViewport({ threshold: 1 })).toBe(true);
  const afterScroll = await approve.evaluate(async (button) => {
    await new Promise((resolve) => {
      document.addEventListener('scrollend', resolve, { once: true });
      button.closest('article').scrollIntoView({ block: 'end' });
    });
    return button.ariaDisabled;
  });
  expect(afterScroll).toBe('false');
});

test('the whole flow works by keyboard, and is announced', async () => {
  const { keyboard } = person.page;
  await keyboard.press('ArrowLeft');
  expect(await person.focused()).toBe('Rules');
  const { tab, answer } = await ask();
  await person.sees(`New request: run refund_order on ${tab.origin}?`, '[aria-live]');
  await keyboard.press('Home');
  await person.seesCards(1);
  const stops = [];
  while (stops.at(-1) !== 'Approve' && stops.length < 12) {
    await keyboard.press('Tab');
    stops.push(await person.focused());
  }
  expect(stops).toContain('Reject');
  await person.ready('Approve');
  await keyboard.press('Enter');
  expect((await tab.outcome(answer)).status).toBe('APPROVED_EXECUTED');
  await person.sees('refund_order: You approved it. It ran once.', '[aria-live]');
  expect(await person.page.evaluate(() => document.activeElement.closest('#view-approvals') !== null)).toBe(true);
});

test('the panel still approves after the worker has stopped', async () => {
  const { tab, answer } = await ask();
  await person.seesCards(1);
  await h.stopWorker();
  await h.card(answer);
  await person.press('Approve');
  expect((await tab.outcome(answer)).status).toBe('APPROVED_EXECUTED');
});

test('in a tab, the page of the panel shows a notice and no control', async () => {
  await ask();
  const page = await h.browser.newPage();
  await page.goto(`chrome-extension://${h.extensionId}/sidepanel.html`);
  await page.waitForSelector('::-p-text(works only in the side panel)');
  expect(await page.$$('button')).toEqual([]);
  await page.close();
});
