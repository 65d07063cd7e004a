import { describe, expect, test } from 'vitest';
import { ownBrowser, useHatchway } from './support/hatchway';
import { BUYER, HOTEL, ordersOf, STORE } from './support/made-up-sites';
import { atPanel } from './support/person';

const h = useHatchway();

const CONTROLS = `
  <form id="f" action="/sent" onsubmit="event.preventDefault(); orders.push('submit')"><input id="words" value="typed">
    <select id="pick" onchange="orders.push('change')"><option>a<option>b</select><button id="send">Send</button></form>
  <a id="link" href="/elsewhere">Elsewhere</a><p id="prose">Some words to copy</p>
  <div data-hatchway-exempt><button id="own" onclick="orders.push('exempt')">Console</button></div>
  <div style="height: 4000px"></div>
  <script>for (const type of ['pointerdown', 'mouseup', 'keydown']) addEventListener(type, (event) => event.target.id === 'own' || orders.push(type), true);</script>`;

const noticeOf = ({ page }) => page.evaluate(() => document.querySelector('hatchway-notice')?.outerHTML);
const holdEvents = async (tab) =>
  (await h.events(tab)).filter(({ kind }) => kind === 'hold').map(({ change }) => change);

/** Tries the page's own button by mouse, by key and by script. */
async function press(page, selector = '#buy') {
  await page.click(selector);
  await page.focus(selector);
  await (page.keyboard ?? page.page().keyboard).press('Enter');
  await page.$eval(selector, (button) => button.click());
}

async function waiting(html = STORE) {
  const tab = await h.open(html);
  return { tab, answer: await tab.call('checkout', BUYER) };
}

async function rejected(html) {
  const { tab, answer } = await waiting(html);
  await h.card(answer);
  await h.reject(answer);
  return { tab, answer };
}

describe('while a request waits', () => {
  test('no click, key or submit acts, typed work stays, and the attempt is noticed, logged and on the card', async () => {
    const { tab } = await waiting(CONTROLS + STORE);
    const { page } = tab;
    for (const selector of ['#send', '#link', '#buy']) await press(page, selector);
    await page.type('#words', 'more\n');
    await page.focus('#pick');
    await page.keyboard.press('ArrowDown');
    expect(await page.evaluate('pick.value')).toBe('a');
    await page.select('#pick', 'b');
    await page.evaluate('f.requestSubmit(); f.submit()');
    expect(await page.evaluate('[orders, words.value, location.pathname]')).toEqual([[], 'typed', '/']);
    expect(await noticeOf(tab)).toMatch(/^<hatchway-notice[^>]*>Hatchway is holding[^<]*<\/hatchway-notice>$/);
    await expect.poll(() => holdEvents(tab)).toContain('blocked');
    await (await atPanel(h)).sees('The hold blocked');
    expect(h.sites.requests.at(-1).path).toBe('/');
  });

  test('scrolling, selecting, copying and an exempt region work', async () => {
    const { tab } = await waiting(CONTROLS + STORE);
    const { page } = tab;
    await page.click('#prose', { count: 3 });
    await page.evaluate(`addEventListener('copy', () => (window.copied = String(getSelection())))`);
    await page.keyboard.press('c', { commands: ['Copy'] });
    expect(await page.evaluate('copied')).toContain('Some words to copy');
    await page.click('#own');
    await page.click('#prose');
    await page.keyboard.press('End');
    await expect.poll(() => page.evaluate('scrollY')).toBeGreaterThan(0);
    expect(await ordersOf(tab)).toEqual(['exempt']);
  });

  test('a fill tool that empties a field first loses no typed work, and details can be opened', async () => {
    const { tab } = await waiting(`<details id="more"><summary>Terms</summary>None</details>${CONTROLS}${STORE}`);
    const { page } = tab;
    await page.locator('#words').fill('other');
    await page.select('#pick', 'b');
    await page.click('summary');
    expect(await page.evaluate('[words.value, pick.value, more.open, orders]')).toEqual(['typed', 'a', true, []]);
  });

  test('nor is it lost in an editor or a shadow root, where no handler hears of a choice either', async () => {
    const { tab } = await waiting(`<div id="draft" contenteditable>My <b>draft</b></div>
      <div id="host"><template shadowrootmode="open">
        <input value="typed"><select onchange="orders.push('change')"><option>a<option>b</select>
      </template></div>${STORE}`);
    const { page } = tab;
    await page.locator('#draft').fill('other');
    await page.locator('#host >>> input').fill('other');
    await page.select('#host >>> select', 'b');
    const left = '[draft.innerHTML, ...[...host.shadowRoot.children].map(({ value }) => value), orders]';
    expect(await page.evaluate(left)).toEqual(['My <b>draft</b>', 'typed', 'a', []]);
  });

  test.each([
    ['withdraws', ''],
    ['redefines', `tool('pay_now', { description: 'Pays for two items.' })`],
  ])('a page that %s the tool is no way round it', async (_, script) => {
    const tab = await h.open(`${STORE}<script>
      window.first = new AbortController(); tool('pay_now', {}, { signal: first.signal })</script>`);
    const answer = await tab.call('pay_now');
    await h.card(answer);
    await tab.page.evaluate(`first.abort(); ${script}`);
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVAL_STALE' });
    await expect.poll(async () => (await h.state()).holds).toMatchObject([{ cause: 'cut_off' }]);
    await tab.page.click('#buy');
    expect(await ordersOf(tab)).toEqual([]);
  });

  test('a data: frame is held', async () => {
    const { tab } = await waiting(
      `<iframe src="data:text/html,<button id=buy onclick=orders=1>Pay</button><script>orders=0</script>"></iframe>${STORE}`,
    );
    const frame = await tab.page.waitForFrame((frame) => frame.url().startsWith('data:'));
    await frame.click('#buy');
    expect(await frame.evaluate('orders')).toBe(0);
  });

  test('a change of address within the page is no way round it', async () => {
    const { tab, answer } = await waiting();
    await tab.page.evaluate(`history.pushState(null, '', '/other')`);
    expect(await tab.outcome(answer)).toMatchObject({ reason_code: 'url_changed' });
    await tab.page.click('#buy');
    expect(await ordersOf(tab)).toEqual([]);
  });

  test("the form's own button books nothing, so Approve books once", async () => {
    const tab = await h.open(HOTEL);
    const answer = await tab.call('complete_booking', { guest: 'Ada' });
    await press(tab.page, '#confirmIt');
    await h.approve(answer);
    await tab.outcome(answer);
    expect(await ordersOf(tab)).toEqual(['Ada']);
    await tab.page.click('#confirmIt');
    expect(await ordersOf(tab)).toHaveLength(2);
  });

  test('Release the page ends the hold, and the card and the receipt then say that the page was used', async () => {
    const { tab, answer } = await waiting();
    const { digest } = await h.card(answer);
    const person = await atPanel(h);
    await person.press('Release the page');
    await person.sees('released', 'header');
    await tab.page.click('#buy');
    expect(await ordersOf(tab)).toEqual(['by hand']);
    await person.sees('The page was used while this waited');
    expect(await h.send({ type: 'approve', requests: [{ id: answer.approval_id, digest }] })).toMatchObject({
      code: 'changed',
    });
    await person.press('Reject');
    await person.sees('may have been done there', '.receipts li:first-child');
    expect(await person.text('.receipts li:first-child')).not.toContain('did not run');
    expect(await holdEvents(tab)).toEqual(['released', 'used']);
  });
});

describe('after a no', () => {
  const EARLY = `${STORE}<script>buy.click()</script>`;

  test('the page is held from its first script after a reload, and in a new tab, also if the worker had stopped', async () => {
    const older = await h.open(STORE);
    const tab = await h.open(EARLY, { origin: older.origin, path: '/early' });
    await h.reject(await tab.call('checkout', BUYER));
    await h.stopWorker();
    await tab.page.reload();
    await press(tab.page);
    const newer = await h.visit(tab.url);
    await press(newer.page);
    expect([await ordersOf(tab), await ordersOf(newer)]).toEqual([[], []]);

    for (const free of [older, await h.open(STORE)]) {
      await free.page.bringToFront();
      await free.page.click('#buy');
      expect(await ordersOf(free)).toEqual(['by hand']);
    }
  });

  test('a frame is held, of whichever site, also one that loads later', async () => {
    const framed = h.sites.page(
      `<button id="buy" onclick="orders.push('frame')">Pay</button><script>orders = []</script>`,
    );
    const { tab } = await rejected(`<iframe src="${framed}"></iframe>${STORE}`);
    for (const _ of ['present', 'reloaded']) {
      const frame = await tab.page.waitForFrame(framed);
      await frame.click('#buy');
      expect(await frame.evaluate('orders')).toEqual([]);
      await tab.page.reload();
    }
  });

  test("an allowed call's code can click, at once or a moment later, and real clicks stay blocked", async () => {
    const { tab } = await rejected(`${STORE}<script>
      tool('add_to_cart', { execute() { buy.click(); setTimeout(() => buy.click(), 300); } });</script>`);
    await tab.call('add_to_cart');
    await expect.poll(() => ordersOf(tab)).toHaveLength(2);
    await tab.page.click('#buy');
    expect(await ordersOf(tab)).toHaveLength(2);
  });

  test("a read lets no script's click through after it, and one after a write is on the receipt", async () => {
    const { tab, answer } = await rejected();
    await tab.call('get_cart');
    await expect.poll(() => tab.page.evaluate('orders.length = 0, buy.click(), orders.length')).toBe(0);
    await tab.page.evaluate(`tool('add_to_cart', { execute() { setInterval(() => buy.click(), 50); } })`);
    await tab.waitFor('add_to_cart');
    await tab.call('add_to_cart');
    await expect.poll(async () => (await h.card(answer)).pageUse?.wasUsed).toBe(true);
  });

  test('an allowed form can be sent by its own button', async () => {
    const { tab } = await rejected(`${STORE}<form toolname="search_products" tooldescription="Searches the products."
      onsubmit="event.preventDefault(); event.respondWith(Promise.resolve('Found'))"><input id="q" name="q"><button id="go">Search</button></form>`);
    await tab.waitFor('search_products');
    const { response } = await tab.start('search_products', { q: 'tea' });
    await expect.poll(() => tab.page.evaluate('document.activeElement.id')).toBe('go');
    await tab.page.click('#go');
    expect((await response).output).toBe('Found');
  });

  test.each([
    ['while its tool waits', 'return new Promise((resolve) => (yes.onclick = () => resolve(orders.push("yes"))))'],
    ['once its tool has returned', 'yes.onclick = () => orders.push("yes")'],
  ])("a site's own confirmation of an approved call works %s", async (_, body) => {
    const { tab, answer: refused } = await rejected(`${STORE}<dialog id="sure"><button id="yes">Yes</button></dialog>
      <script>tool('delete_account', { execute() { sure.show(); ${body} } })</script>`);
    const answer = await tab.call('delete_account');
    await h.approve(answer);
    if (!body.startsWith('return')) await tab.outcome(answer);
    await (await tab.page.waitForSelector('#yes', { visible: true })).click();
    await tab.outcome(answer);
    await tab.page.click('#buy');
    expect(await ordersOf(tab)).toEqual(['yes']);
    // That press might as well have been an agent's, on the thing that was rejected.
    await expect.poll(async () => (await h.card(refused)).pageUse?.wasUsed).toBe(true);
  });

  test('the hold ends after five minutes', async () => {
    const { tab } = await rejected();
    await h.skipTime(5 * 60_000);
    await expect.poll(async () => (await h.state()).holds).toEqual([]);
    await expect.poll(() => tab.page.click('#buy').then(() => ordersOf(tab))).toEqual(['by hand']);
    await h.stopWorker();
  });
});

test('a hold ends with the extension', async () => {
  const own = await ownBrowser();
  const tab = await own.open(STORE);
  await tab.call('checkout', BUYER);
  await own.browser.uninstallExtension(own.extensionId);
  await expect.poll(() => tab.page.click('#buy').then(() => ordersOf(tab))).toEqual(['by hand']);
});

test('an install from before the hold has it off, and is offered it once', async () => {
  const own = await ownBrowser();
  const person = await atPanel(own);
  await expect.poll(async () => (await own.state())?.preferences.hold).toBe('on');
  await person.page.evaluate(() => chrome.storage.local.remove('preferences'));
  await own.stopWorker();
  await person.sees('New: hold the page');
  const tab = await own.open(STORE);
  await own.reject(await tab.call('checkout', BUYER));
  await tab.page.click('#buy');
  expect(await ordersOf(tab)).toEqual(['by hand']);
  await person.press('No thanks');
  await expect.poll(person.text).not.toContain('New: hold the page');
  await own.stopWorker();
  await expect.poll(async () => (await own.state())?.preferences.hold).toBe('off');
});
