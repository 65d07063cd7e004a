import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { connectAgent } from './support/agent';
import { amountOf, LANDING, payment, search, WATCH } from './support/form-pages';
import { useHatchway } from './support/hatchway';
import { storyOf } from './support/shop';

const h = useHatchway();

describe('a form that asks keeps the input from its fields, and one approval fills and submits it', () => {
  const html = JSON.stringify(payment());
  test.each([
    ['in the HTML', payment()],
    ['with toolautosubmit', payment('toolautosubmit onsubmit="answer(event)"')],
    ['added later', '<body>', `document.body.innerHTML = ${html}`],
    [
      'named later',
      payment().replace('toolname', 'data-name'),
      `document.forms[0].setAttribute('toolname', 'pay_invoice')`,
    ],
    ['rendered again', `<div id="app">${payment()}</div>`, `app.innerHTML = ${html}`],
    ['in a shadow root', `<div><template shadowrootmode="open">${payment()}</template></div>`],
    ['in a shadow root made later', '<div id="app"></div>', `app.attachShadow({ mode: 'open' }).innerHTML = ${html}`],
  ])('%s', async (_, body, change) => {
    const tab = await h.open(WATCH + body);
    if (change) await tab.page.evaluate(`${change}; 0`);
    await tab.waitFor('hatchway_get_action_status');
    const answer = await tab.call('pay_invoice', { amount: '250' });
    expect(answer.status).toBe('APPROVAL_REQUIRED');
    expect([await amountOf(tab), await tab.page.evaluate('seen')]).toEqual(['1', []]);

    await h.approve(answer);
    const fields = { amount: '250', account: 'main' };
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED', result: { got: fields } });
    expect(await tab.runs()).toEqual([{ agent: true, fields }]);
    expect((await h.documents(tab))[0].unguarded).toEqual([]);
  });
});

test('an approved POST that navigates is completed by the landing page’s result', async () => {
  const origin = h.sites.newOrigin();
  h.sites.page(LANDING, { origin, path: '/paid' });
  const tab = await h.open(payment('action="/paid"'), { origin });
  const answer = await tab.call('pay_invoice', { amount: '250' });
  await Promise.all([tab.page.waitForNavigation(), h.approve(answer)]);
  expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED', result: [{ paid: true }] });
  expect(h.sites.requests.filter((request) => request.origin === origin && request.method === 'POST')).toMatchObject([
    { body: 'amount=250&account=main' },
  ]);
  expect((await h.events(tab)).at(-1).submitted.value).toEqual({ amount: '250', account: 'main' });
});

test('an agent that waits while an approved form navigates is answered, and gets the result on the next page', async () => {
  const origin = h.sites.newOrigin();
  h.sites.page(LANDING, { origin, path: '/paid' });
  const tab = await h.open(payment('action="/paid"'), { origin });
  const { approval_id } = await tab.call('pay_invoice', { amount: '250' });
  const { response } = await tab.start('hatchway_get_action_status', { approval_id, wait_ms: 20_000 });
  await Promise.all([tab.page.waitForNavigation(), h.approve({ approval_id })]);
  expect((await response).output).toMatchObject({ status: 'PENDING', reason_code: 'page_leaving', approval_id });
  expect(await tab.outcome({ approval_id })).toMatchObject({ status: 'APPROVED_EXECUTED', result: [{ paid: true }] });
  const spoken = async () =>
    (await h.panel()).$$eval('[aria-live]', (regions) => `${regions.map((r) => r.textContent)}`);
  await expect.poll(spoken).toContain('It ran once');
});

test('without a result on the landing page, the outcome stays unknown', async () => {
  const origin = h.sites.newOrigin();
  h.sites.page('Thanks', { origin, path: '/paid' });
  const tab = await h.open(payment('action="/paid"'), { origin });
  const answer = await tab.call('pay_invoice', { amount: '250' });
  await Promise.all([tab.page.waitForNavigation(), h.approve(answer)]);
  expect(await tab.outcome(answer)).toMatchObject({ status: 'OUTCOME_UNKNOWN', reason_code: 'page_left' });
});

test('an allowed GET that navigates gives the agent the next page’s result', async () => {
  const origin = h.sites.newOrigin();
  h.sites.page(LANDING, { origin, path: '/found' });
  const tab = await h.open(search('toolautosubmit action="/found"'), { origin });
  expect(await tab.call('search_items', { q: 'lamp' })).toEqual([{ paid: true }]);
  await expect
    .poll(async () => (await h.events(tab)).at(-1))
    .toMatchObject({ kind: 'outcome', submitted: { value: { q: 'lamp' } } });
});

test('an allowed form waits for the site’s own button, and the log has what the person really submitted', async () => {
  const tab = await h.open(WATCH + search('onsubmit="answer(event)"'));
  const called = tab.call('search_items', { q: 'lamp' });
  await tab.page.waitForFunction(() => document.forms[0].q.value === 'lamp');
  expect(await tab.runs()).toEqual([]);
  await tab.page.locator('input').fill('lantern');
  await tab.page.click('button');
  expect(await called).toEqual({ got: { q: 'lantern' } });
  await expect
    .poll(async () => (await h.events(tab)).slice(-2))
    .toMatchObject([{ input: { value: { q: 'lamp' } } }, { submitted: { value: { q: 'lantern' } } }]);
});

test('a person’s own use of a form on a released page is never touched, even while a request for it waits', async () => {
  const tab = await h.open(WATCH + payment());
  await tab.call('pay_invoice', { amount: '250' });
  await h.command({ type: 'release_page', site: new URL(tab.url).hostname });
  await tab.page.click('button');
  expect(await tab.runs()).toEqual([{ agent: false, fields: { amount: '1', account: 'main' } }]);
  await expect.poll(() => storyOf(h, tab, 'pay_invoice')).toEqual(['decision', 'hold', 'hold']);
  expect(await tab.page.$('form[toolname=pay_invoice][tooldescription]')).not.toBeNull();
});

test('the card has every field with its label, hidden ones too, and no password', async () => {
  const tab = await h.open(
    WATCH +
      payment().replace(
        '<button>',
        '<label>Secret word <input type="password" name="word" value="old-one"></label><button>',
      ),
  );
  const answer = await tab.call('pay_invoice', { amount: '250', word: 'swordfish' });
  const card = await h.card(answer);
  expect(card.preview.fields).toMatchObject([
    { label: 'Amount', before: '1', after: '250', setByAgent: true },
    { name: 'account', type: 'hidden', after: 'main', setByAgent: false },
    { label: 'Secret word', setByAgent: true },
  ]);
  await tab.page.evaluate(
    `document.forms[0].onsubmit = (event) => { event.preventDefault(); event.respondWith(document.forms[0].word.value.length); }; 0`,
  );
  await h.approve(answer);
  expect(await tab.outcome(answer)).toMatchObject({ result: 9 });
  expect(JSON.stringify([card, await h.events(tab)])).not.toMatch(/swordfish|old-one/);
});

test.each([
  ['a hidden field', `document.forms[0].account.value = 'savings'`],
  ['its target', `document.forms[0].action = '?to=elsewhere'`],
])('a request is stale if %s changes before approval', async (_, change) => {
  const tab = await h.open(WATCH + payment());
  const answer = await tab.call('pay_invoice', { amount: '250' });
  await tab.page.evaluate(change);
  await h.approve(answer);
  expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVAL_STALE', reason_code: 'form_changed' });
  expect(await amountOf(tab)).toBe('1');
});

test('a form follows its attributes: renamed, then no tool', async () => {
  const tab = await h.open(WATCH + payment());
  await tab.waitFor('hatchway_get_action_status');
  await tab.page.evaluate(`document.forms[0].setAttribute('toolname', 'pay_bill')`);
  await expect.poll(tab.siteNames).toEqual(['pay_bill']);
  expect(await tab.call('pay_bill')).toMatchObject({ status: 'APPROVAL_REQUIRED' });
  await tab.page.evaluate(`document.forms[0].removeAttribute('toolname')`);
  await expect.poll(tab.siteNames).toEqual([]);
});

test('a denied form, and one with a reserved name, are not offered, but still work for the person', async () => {
  const origin = h.sites.newOrigin();
  await h.addRules({ id: 'no-forms', scope: { origins: [origin], tools: ['pay_*'] }, verdict: 'deny' });
  const tab = await h.open(WATCH + payment() + search('').replace('search_items', 'hatchway_get_context'), { origin });
  await expect.poll(tab.names).toEqual(['hatchway_get_action_status']);
  await tab.page.click('button');
  expect(await tab.runs()).toHaveLength(1);
});

test('controls named like a form’s own members do not confuse the gate', async () => {
  const names = [
    'action',
    'elements',
    'getAttribute',
    'requestSubmit',
    'isConnected',
    'querySelectorAll',
    'shadowRoot',
    '__proto__',
  ];
  const tab = await h.open(`${WATCH}<body>`);
  await tab.page.evaluate(
    (html) => void document.body.insertAdjacentHTML('beforeend', html),
    payment().replace('<button>', `${names.map((name) => `<input name="${name}">`).join('')}<button>`),
  );
  const answer = await tab.call('pay_invoice', { action: 'x' });
  await h.approve(answer);
  expect(await tab.outcome(answer)).toMatchObject({ result: { got: { action: 'x' } } });
});

describe('a form gives the agent a true answer', () => {
  async function leadingToLanding(html) {
    const origin = h.sites.newOrigin();
    h.sites.page(LANDING, { origin, path: '/done' });
    return h.open(html, { origin });
  }

  test('when the person’s press navigates', async () => {
    const tab = await leadingToLanding(search('action="/done"'));
    const called = tab.call('search_items', { q: 'lamp' });
    await tab.page.waitForFunction(() => document.forms[0].q.value === 'lamp');
    await tab.page.click('button');
    expect(await called).toEqual([{ paid: true }]);
  });

  test('when the site prevents the submit and then navigates by itself', async () => {
    const tab = await leadingToLanding(payment('action="/done" onsubmit="event.preventDefault(); this.submit()"'));
    const answer = await tab.call('pay_invoice', { amount: '250' });
    await Promise.all([tab.page.waitForNavigation(), h.approve(answer)]);
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED', result: [{ paid: true }] });
  });

  test('when the document was written anew', async () => {
    const tab = await h.open(WATCH);
    await tab.page.evaluate((html) => void [document.open(), document.write(html), document.close()], payment());
    const answer = await tab.call('pay_invoice', { amount: '250' });
    await h.approve(answer);
    expect(await tab.outcome(answer)).toMatchObject({ result: { got: { amount: '250' } } });
  });

  test('when the same call is made on another page, whose hidden fields differ', async () => {
    const tab = await h.open(WATCH + payment());
    const answer = await tab.call('pay_invoice', { amount: '250' });
    await h.approve(answer);
    await tab.outcome(answer);
    await tab.page.evaluate(`history.pushState(null, '', '?invoice=2'); document.forms[0].account.value = 'savings'`);
    expect(await tab.call('pay_invoice', { amount: '250' })).toMatchObject({ status: 'APPROVAL_REQUIRED' });
  });
});

test('a form whose state lives in Preact submits the new values', async () => {
  const origin = h.sites.newOrigin();
  const headers = { 'content-type': 'text/javascript' };
  const serve = (path, file) =>
    h.sites.page(readFileSync(`node_modules/preact/${file}`), { origin, path, headers, bare: true });
  const imports = { preact: serve('/preact.js', 'dist/preact.mjs'), hooks: serve('/hooks.js', 'hooks/dist/hooks.mjs') };
  const tab = await h.open(
    `<script type="importmap">${JSON.stringify({ imports })}</script><body><script type="module">
      import { h, render } from 'preact';
      import { useState } from 'hooks';
      render(h(() => {
        const [amount, setAmount] = useState('1');
        const onSubmit = async (event) => { event.preventDefault(); await 0; event.respondWith(Promise.resolve({ amount })); };
        const field = h('input', { name: 'amount', value: amount, onInput: (event) => setAmount(event.target.value) });
        return h('form', { toolname: 'pay_invoice', tooldescription: 'Pay an invoice', onSubmit }, field);
      }), document.body);
    </script>`,
    { origin },
  );
  const answer = await tab.call('pay_invoice', { amount: '250' });
  await h.approve(answer);
  expect(await tab.outcome(answer)).toMatchObject({ result: { amount: '250' } });
});

test('a site that submits on toolactivated submits nothing unapproved, and nothing twice', async () => {
  const submitOnCue = `<script>document.modelContext.addEventListener('toolactivated', ({ toolName }) =>
    document.querySelector('[toolname=' + toolName + ']')?.requestSubmit())</script>`;
  const tab = await h.open(WATCH + payment() + search('onsubmit="answer(event)"') + submitOnCue);
  expect(await tab.call('search_items', { q: 'lamp' })).toEqual({ got: { q: 'lamp' } });
  const answer = await tab.call('pay_invoice', { amount: '250' });
  expect(await tab.runs()).toHaveLength(1);
  await h.approve(answer);
  await tab.outcome(answer);
  expect((await tab.runs()).map(({ fields }) => fields.q ?? fields.amount)).toEqual(['lamp', '250']);
});

test('a call is refused, and fills nothing, while the worker cannot add the script for forms', async () => {
  const tab = await h.open(WATCH + search('toolautosubmit onsubmit="answer(event)"'));
  await tab.waitFor('hatchway_get_action_status');
  await (await h.worker()).evaluate(() => {
    const { executeScript } = chrome.scripting;
    chrome.scripting.executeScript = (injection, ...rest) => {
      if (!injection.files) return executeScript(injection, ...rest);
      chrome.scripting.executeScript = executeScript;
      throw new Error('No access');
    };
  });
  expect(await tab.call('search_items', { q: 'a' })).toMatchObject({ status: 'UNAVAILABLE' });
  expect(await tab.page.evaluate('seen')).toEqual([]);
  expect(await tab.call('search_items', { q: 'b' })).toEqual({ got: { q: 'b' } });
});

test.each([
  ['srcdoc', ''],
  ['sandboxed', 'sandbox="allow-scripts allow-forms" allow="tools *"'],
])('a form in a %s frame is filled and submitted after its approval', async (_, attributes) => {
  const tab = await h.open(`<iframe ${attributes}></iframe>`);
  const html = `<script>window.runs = []</script>${WATCH}${payment()}`;
  await tab.page.$eval(
    'iframe',
    (frame, srcdoc) => new Promise((onload) => Object.assign(frame, { srcdoc, onload })),
    html,
  );
  const agent = await connectAgent(tab.page, await tab.page.waitForFrame((frame) => frame.url() === 'about:srcdoc'));
  const answer = await agent.call('pay_invoice', { amount: '250' });
  await h.approve(answer);
  expect(await agent.outcome(answer)).toMatchObject({ result: { got: { amount: '250' } } });
});
