import { describe, expect, test, vi } from 'vitest';
import { connectAgent } from './support/agent';
import { useHatchway } from './support/hatchway';
import { BUYER, HOTEL, ordersOf, STORE } from './support/made-up-sites';
import { atPanel } from './support/person';

const h = useHatchway();

const isInView = (person, selector) =>
  person.page.$eval(selector, (element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  });

describe('a checkout', () => {
  test('leads with the cart as it is now, and a cart that changes is asked about again, in view', async () => {
    const tab = await h.open(STORE);
    await tab.call('get_cart');
    await tab.call('update_cart_item', { quantity: 2 });
    const answer = await tab.call('checkout', BUYER);
    const person = await atPanel(h);
    await person.page.setViewport({ width: 320, height: 520 });
    await person.sees('298 PLN', '.facts .total');
    expect(await person.text('.card')).toMatch(/2× Charger[\s\S]*site's claim, from get_cart[\s\S]*Ada Example/);
    expect(await person.text('.card')).not.toContain('Lamp');

    await tab.page.evaluate('quantity = 9');
    await person.press('Approve');
    await person.sees('1,341 PLN', '.drift');
    for (const block of ['start', 'end']) {
      await person.page.$eval('.card', (card, block) => card.scrollIntoView({ block }), block);
      expect(await isInView(person, '.drift')).toBe(true);
    }
    expect(await ordersOf(tab)).toEqual([]);
    await person.press('Approve');
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED' });
    expect(await ordersOf(tab)).toEqual([1341]);
  });

  test('is shown a cart that the agent never read, if the site says that reading it is safe', async () => {
    const tab = await h.open(`<script>hints = { readOnlyHint: true }</script>${STORE}`);
    const { stakes } = await h.card(await tab.call('checkout', BUYER));
    expect(stakes.reads[0].facts).toContainEqual({ label: 'Total', value: '149 PLN', isTotal: true });
  });
});

test('a transfer shows its payee, and does not run once that has changed', async () => {
  const tab = await h.open(`<h1>Check your transfer</h1>
    <section><h2>Transfer details</h2><dl><dt>You send<dd>£1,200.00<dt>Total fees<dd>£5.14</dl></section>
    <section><h2>Recipient details</h2><dl><dt>Name<dd id="who">Ada Example<dt>Account<dd>GB29 NWBK 6016 1331 9268 19</dl></section>
    <script>tool('confirm_transfer')</script>`);
  await h.card(await tab.call('confirm_transfer'));
  const person = await atPanel(h);
  await person.sees('Ada Example', '.facts');
  await tab.page.evaluate(`who.textContent = 'Max Example'`);
  await person.press('Approve');
  await person.sees('Max Example', '.drift');
  expect(await tab.runs()).toEqual([]);
});

test('of the options of a radio group that a page draws itself, the card shows the chosen one', async () => {
  const option = (text, isOn) => `<div role="radio" aria-checked="${isOn}">${text}</div>`;
  const tab =
    await h.open(`<section><h2>Cards</h2>${option('Visa •••• 4242', false)}${option('Amex •••• 1005', true)}</section>
    <section><h2>Order summary</h2><p>1 × Lamp £40<p>Total: £40</section><script>tool('place_order')</script>`);
  const { stakes } = await h.card(await tab.call('place_order'));
  expect(JSON.stringify(stakes.page.facts).match(/Visa|Amex/g)).toEqual(['Amex']);
});

describe('a booking', () => {
  async function asked() {
    const tab = await h.open(HOTEL);
    const answer = await tab.call('complete_booking', { guest: 'Ada Example' });
    return { tab, answer, card: await h.card(answer) };
  }

  /** A card goes without a picture that takes the browser over a second, as it can on a busy machine. */
  async function askedWithPicture() {
    const found = await asked();
    if (!found.card.picture) await found.tab.page.close();
    return found.card.picture && found;
  }

  test('shows the hotel, dates, price and a picture, and a clock, a countdown and an advert ask nothing', async () => {
    const { tab, answer } = await vi.waitUntil(askedWithPicture, { timeout: 30_000 });
    const person = await atPanel(h);
    await person.sees('Seaview Hotel', '.facts');
    const text = await person.text('.card');
    expect(text).toMatch(/Dates\s+Apr 1 - Apr 4\s+Total\s+\$330[\s\S]*from its page Made-up Hotels/);
    expect(text.match(/Ada Example/g)).toHaveLength(1);
    expect(text).not.toMatch(/Kettles|Rooms from|Held for/);
    await expect.poll(() => person.page.$eval('.page-source img', (image) => image.naturalWidth)).toBeGreaterThan(300);
    const ticks = await tab.page.evaluate('ticks');
    await expect.poll(() => tab.page.evaluate('ticks')).toBeGreaterThan(ticks + 25);
    await person.press('Approve');
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED', result: 'Booked' });
  });

  test('does not run if a date changed, and no text of the page reaches the agent', async () => {
    const { tab, answer } = await asked();
    await tab.page.evaluate(`dates.textContent = 'Apr 8 - Apr 11'`);
    await h.approve(answer);
    await expect
      .poll(async () => (await h.card(answer)).drift?.changes)
      .toEqual([{ field: 'Dates', before: 'Apr 1 - Apr 4', after: 'Apr 8 - Apr 11' }]);
    const told = [answer, await tab.outcome(answer, 0)];
    expect(await tab.page.evaluate('[orders, guest.value]')).toEqual([[], '']);
    await h.approve(answer);
    expect(JSON.stringify([told, await tab.outcome(answer)])).not.toMatch(/Seaview|Apr|330|data:/);
  });

  test('leaves only its facts behind, redacted', async () => {
    const { tab, answer } = await asked();
    await h.reject(answer);
    await expect.poll(async () => (await h.card(answer)).state.phase).toBe('ended');
    expect(JSON.stringify(await h.card(answer))).not.toMatch(/Seaview|data:image/);
    await expect
      .poll(async () => (await h.table('sealed')).filter(({ name }) => /^(pictures|journal)/.test(name)))
      .toEqual([]);
    const events = await h.events(tab);
    expect(events.find(({ kind }) => kind === 'rejection').shown.value).toContainEqual({
      source: 'page',
      label: 'Total',
      value: '$330',
    });
    expect(JSON.stringify(events)).not.toMatch(/4111|Kettles|data:image/);
  });

  test('in a tab that is not in front gets no picture of the one that is', async () => {
    const tab = await h.open(HOTEL);
    await h.open('<h1>Private</h1>');
    const card = await h.card(await tab.call('complete_booking', { guest: 'Ada' }));
    expect([card.picture, card.stakes.page.title]).toEqual([undefined, 'Made-up Hotels']);
  });
});

const ORDER = '<section><h2>Summary</h2><p>Shipping: $0<p>Total: $9</section>';

test.each([
  ['<p>You are booking the Seaview Inn from 1 April to 4 April for $330.</p>', '$330'],
  ['<p>Almost done! Your 2 tickets for Hamlet cost $120.</p>', '$120'],
  ['<p>You will be charged only $49 today.</p>', '$49'],
  ['<button>Pay $49</button>', '$49'],
  ['<label>Total <input readonly value="$8"></label>', '$8'],
  ['<footer>Total: $8</footer>', '$8'],
  ['<dl><dt>Hotel<dd>Seaview<dt>Cancellation<dd>Free of charge<dt>Total<dd>$8</dl>', 'Free of charge'],
  ['<ul><li id="wall-clock">Summer sale clock $20<li>Mug $5</ul><p>Total: $25</p>', 'Summer sale clock'],
  [
    '<section><h2>Order</h2><p>Tea $8<p>Total: $8</section><section><h2>Deliver to</h2><p>Ada<p>Made-up Town</section>',
    'Made-up Town',
  ],
  [`${ORDER}<section><h2>Shipping address</h2><p>Ada<p>1 Made-up Street</section>`, 'Made-up Street'],
  [`${ORDER}<div role="dialog"><h2>Support</h2><p>Free shipping over $50</div>`, '$9'],
  [`<div><h2>Cart</h2><ul><li>Blue kettle $4<li>Mug $5</ul></div>${ORDER}`, 'Blue kettle'],
  ['<ul><li>Blue kettle <small>Only 3 left</small> $4<li>Mug $5</ul><p>Total: $9', 'Blue kettle'],
  ['<section><h2>Booking</h2><div><b>Seaview Inn</b></div><div>Double room</div><p>Total: $9</section>', 'Seaview Inn'],
  ['<section><h2>Mamma Mia!</h2><p>3 April 2027<p>Total: $9</section>', 'Mamma Mia'],
  ['<section><h2>Travel pass</h2><p>Valid for 30 days<p>Total: $9</section>', 'Valid for 3'],
  ['<p>Pro plan (recommended): $49 a month', '$49'],
  ['<p>Daily ad budget: $50', '$50'],
])('a card shows what %s states, and asks again if that changes', async (html, stated) => {
  const tab = await h.open(`<h1>Checkout</h1>${html}<script>tool('checkout')</script>`);
  const answer = await tab.call('checkout');
  expect(JSON.stringify((await h.card(answer)).stakes.page.facts)).toContain(stated);
  await tab.page.evaluate((old) => {
    document.body.innerHTML = document.body.innerHTML.replace(old, () => `${old}0`);
  }, stated);
  await h.approve(answer);
  await expect.poll(async () => JSON.stringify((await h.card(answer)).drift)).toContain(`${stated}0`);
});

test.each([
  ['<p>Total: $49<sup>99</sup>', '$49⁹⁹'],
  ['<p>Total: <span style="text-decoration: line-through">$80</span> $60', '$60'],
  [
    '<label><input type="radio" name="a">Total: $80</label><br><label><input type="radio" name="a" checked>Total: $60</label>',
    '$60',
  ],
])('a card reads %s as a person does', async (html, value) => {
  const tab = await h.open(`${html}<script>tool('checkout')</script>`);
  const { stakes } = await h.card(await tab.call('checkout'));
  expect(stakes.page.facts).toEqual([{ label: 'Total', value, isTotal: true }]);
});

test('a tool in a payment frame is shown the total of the page around it, and asks again if that changes', async () => {
  const framed = h.sites.page(`<p>Card details</p><script>tool('pay_now')</script>`);
  const { page } = await h.open(`${ORDER}<iframe allow="tools" src="${framed}"></iframe>`);
  const agent = await connectAgent(page, await page.waitForFrame(framed));
  const answer = await agent.call('pay_now');
  await h.card(answer);
  await page.$eval('section p:last-child', (total) => total.append('00'));
  await h.approve(answer);
  await expect
    .poll(async () => (await h.card(answer)).drift?.changes)
    .toEqual([{ field: 'Total', before: '$9', after: '$900' }]);
});

describe("a form's card", () => {
  const form = (inside, script = '') => `
    <form id="f" toolname="pay_bill" tooldescription="Pays the bill." method="post" action="/paid">${inside}</form>
    <script>
      window.orders = [];
      customElements.define('sum-field', class extends HTMLElement {
        static formAssociated = true;
        internals = this.attachInternals();
        connectedCallback() { this.set('4815'); }
        set(value) { this.internals.setFormValue(value); }
      });
      f.onsubmit = (event) => {
        event.preventDefault();
        orders.push(Object.fromEntries(new FormData(f, event.submitter)));
        event.respondWith(Promise.resolve('Paid'));
      };
      ${script}
    </script>`;
  const sends = ({ preview }) => preview.fields.map(({ label, after }) => `${label}: ${after}`);

  async function asked(html, input = { memo: 'Rent' }) {
    const tab = await h.open(html);
    const answer = await tab.call('pay_bill', input);
    return { tab, answer, card: await h.card(answer) };
  }
  const askedAgain = (answer) => expect.poll(async () => (await h.card(answer)).drift?.changes);

  test('has its custom elements, what its listeners add, and the button that is pressed', async () => {
    const { tab, answer, card } = await asked(
      form(
        `<input name="memo"><sum-field name="amount"></sum-field>
        <button name="speed" value="express">Express</button><button name="speed" value="slow">Slow</button>`,
        `f.onformdata = ({ formData }) => { formData.set('tip', '7'); formData.set('nonce', Math.random()); };`,
      ),
    );
    expect(sends(card)).toEqual(['memo: Rent', 'amount: 4815', 'tip: 7', 'nonce: …', 'Express: speed=express']);
    await h.approve(answer);
    await tab.outcome(answer);
    const [sent] = await ordersOf(tab);
    expect(sent).toMatchObject({ memo: 'Rent', amount: '4815', tip: '7', speed: 'express' });
    await expect.poll(async () => (await h.card(answer)).sent).toEqual(sent);
  });

  test('does not go stale by a countdown on its button', async () => {
    const { tab, answer } = await asked(form('<input name="memo"><button id="go">Confirm (9:59 left)</button>'));
    await tab.page.evaluate(`go.textContent = 'Confirm (9:58 left)'`);
    await h.approve(answer);
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED' });
  });

  test('goes stale if a custom element changes, and its receipt shows how', async () => {
    const { tab, answer } = await asked(
      form('<input name="memo"><sum-field id="sum" name="amount"></sum-field><button>Pay</button>'),
    );
    await tab.page.evaluate(`sum.set('9000')`);
    const person = await atPanel(h);
    await person.press('Approve');
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVAL_STALE', reason_code: 'form_changed' });
    await expect.poll(() => person.text('.receipts .changes')).toMatch(/4815[\s\S]*9000/);
    expect(await ordersOf(tab)).toEqual([]);
  });

  test.each([
    ['a field', `f.onchange = () => { fee.value = 99; }`, { field: 'fee', before: '1', after: '99' }],
    [
      'a field, a moment later',
      `f.onchange = () => setTimeout(() => { fee.value = 99; }, 20)`,
      { field: 'fee', before: '1', after: '99' },
    ],
    [
      'its text, and submits',
      `f.onchange = () => { shown.textContent = 'Fee: $99'; f.requestSubmit(); }`,
      { field: 'Fee', before: '$1', after: '$99' },
    ],
  ])('asks again if filling makes the page reprice %s', async (_, script, change) => {
    const { tab, answer } = await asked(
      form(
        '<input name="memo"><input type="hidden" id="fee" name="fee" value="1"><p id="shown">Fee: $1</p><button>Pay</button>',
        script,
      ),
    );
    await h.approve(answer);
    await askedAgain(answer).toEqual([change]);
    expect(await ordersOf(tab)).toEqual([]);
    await h.stopWorker();
    await h.approve(answer);
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED' });
    expect(await ordersOf(tab)).toHaveLength(1);
  });

  test('does not ask again where filling only enables the button and changes the address', async () => {
    const { tab, answer } = await asked(
      form(
        '<input name="memo"><button id="go" name="go" value="1" disabled>Pay</button>',
        `f.oninput = () => { go.disabled = false; history.replaceState(null, '', '?filled'); }`,
      ),
    );
    await h.approve(answer);
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED' });
  });

  test('has a receipt with what was really sent, also where the submit handler changed it', async () => {
    const html = form(
      '<input name="memo"><input type="hidden" id="fee" name="fee" value="1"><button>Pay</button>',
      `f.onsubmit = () => { fee.value = 2; }`,
    );
    const { tab, answer } = await asked(html);
    h.sites.page('Paid', { origin: tab.origin, path: '/paid' });
    await h.approve(answer);
    await expect.poll(() => h.sites.requests.at(-1).body).toBe('memo=Rent&fee=2');
    await expect.poll(async () => (await h.card(answer)).sent).toEqual({ memo: 'Rent', fee: '2' });
  });
});
