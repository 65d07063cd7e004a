import { build } from 'vite';
import { describe, expect, test } from 'vitest';
import { payment, search, WATCH } from './support/form-pages';
import { unguardedIn } from './support/guarded';
import { useHatchway } from './support/hatchway';

const h = useHatchway();

const HTML = JSON.stringify(payment('toolautosubmit onsubmit="top.answer(event)"'));
const STATUS = 'hatchway_get_action_status';

/** The browser lists a form in a task of its own, so this waits for two, and then for the browser's list. */
const settled = (tab) =>
  tab.page.evaluate(async () => {
    for (const _ of [1, 2]) await new Promise((resolve) => setTimeout(resolve));
    await document.modelContext.getTools();
  });

/** Collects the protocol's word of each registration of a site's tool from now on. */
async function registrationsOf(tab) {
  const session = await tab.page.createCDPSession();
  await session.send('WebMCP.enable');
  const names = [];
  session.on('WebMCP.toolsAdded', ({ tools }) => names.push(...tools.map(({ name }) => name)));
  return async () => {
    await settled(tab);
    await session.send('Runtime.evaluate', { expression: '0' });
    return names.filter((name) => !name.startsWith('hatchway_'));
  };
}

async function expectGuarded(tab) {
  await settled(tab);
  const answer = await tab.call('pay_invoice', { amount: '250' });
  expect(answer).toMatchObject({ status: 'APPROVAL_REQUIRED' });
  expect([await tab.runs(), await tab.page.evaluate('seen')]).toEqual([[], []]);
  await h.approve(answer);
  const result = { got: { amount: '250', account: 'main' } };
  expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED', result });
  expect(await unguardedIn(h, tab)).toEqual([]);
}

describe('a form stays guarded when it is', () => {
  const PAGE = `${WATCH}<main><dialog id="box" open>${JSON.parse(HTML)}</dialog></main><div id="host"></div>
    <script>window.dialog = box; window.form = document.forms[0]; window.turn = () => new Promise((resolve) => setTimeout(resolve))</script>`;
  test.each([
    ['moved with its dialog', 'document.body.append(dialog)'],
    ['moved by moveBefore', 'document.body.moveBefore(dialog, null)'],
    ['put back in its own place', 'form.remove(); dialog.append(form)'],
    ['removed, and inserted later', 'dialog.remove(); await turn(); document.body.append(dialog)'],
    ['replaced by its clone', 'dialog.replaceWith(dialog.cloneNode(true))'],
    ['cloned, and then removed', 'host.append(form.cloneNode(true)); await turn(); form.remove()'],
    ['outliving its clone', 'host.append(form.cloneNode(true)); await turn(); host.replaceChildren()'],
    ['moved into a shadow root', `host.attachShadow({ mode: 'open' }).append(dialog)`],
    ['moved into a closed shadow root', `host.attachShadow({ mode: 'closed' }).append(dialog)`],
    [
      'moved out of a shadow root',
      `host.attachShadow({ mode: 'open' }).append(dialog); await turn(); document.body.append(dialog)`,
    ],
    [
      'moved with its shadow host',
      `host.attachShadow({ mode: 'closed' }).append(dialog); await turn(); document.body.prepend(host)`,
    ],
    ['given its name again', `form.removeAttribute('toolname'); form.setAttribute('toolname', 'pay_invoice')`],
    [
      'given its description again',
      `form.removeAttribute('tooldescription'); form.setAttribute('tooldescription', 'Pay an invoice')`,
    ],
    ['no longer submitted automatically', `form.removeAttribute('toolautosubmit')`],
    ['left without a description', `form.setAttribute('tooldescription', '')`],
  ])('%s', async (_, change) => {
    const tab = await h.open(PAGE);
    await tab.waitFor(STATUS);
    await tab.page.evaluate(`(async () => { ${change} })()`);
    await expectGuarded(tab);
  });

  test('moved while its request waits, which can still be approved', async () => {
    const tab = await h.open(PAGE);
    const answer = await tab.call('pay_invoice', { amount: '250' });
    await tab.page.evaluate('document.body.append(dialog)');
    await h.approve(answer);
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED' });
  });

  test.each([
    ['that stays', ''],
    ['that was removed', 'frame.remove();'],
  ])('adopted from a frame %s', async (_, leave) => {
    const origin = h.sites.newOrigin();
    h.sites.page(JSON.parse(HTML).replace(/onsubmit=".*?"/, ''), { origin, path: '/inner' });
    const tab = await h.open(`${WATCH}<iframe src="/inner"></iframe>`, { origin });
    await tab.page.waitForFunction(
      async (name) => (await document.modelContext.getTools()).some((tool) => tool.name === name),
      {},
      STATUS,
    );
    await tab.page.evaluate(`{
      const frame = document.querySelector('iframe');
      const [form] = frame.contentDocument.forms;
      ${leave} document.body.append(form);
      form.addEventListener('submit', answer);
    }`);
    await expectGuarded(tab);
    const names = await tab.page.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name));
    expect(names.filter((name) => name === 'pay_invoice')).toHaveLength(1);
  });
});

describe('a form in a shadow root is guarded before the browser can list it', () => {
  const attach = (mode) => `attachShadow({ mode: '${mode}' })`;
  test.each([
    ['open', `host.${attach('open')}.innerHTML = html`],
    ['closed', `host.${attach('closed')}.innerHTML = html`],
    ['filled later', `const root = host.${attach('closed')}; await turn(); root.innerHTML = html`],
    [
      'nested',
      `host.${attach('closed')}.appendChild(document.createElement('p')).${attach('closed')}.innerHTML = html`,
    ],
    [
      'whose host is inserted later',
      `const made = document.createElement('div'); made.${attach('closed')}.innerHTML = html; await turn(); host.append(made)`,
    ],
    [
      'of an element that is upgraded late',
      `customElements.define('pay-box', class extends HTMLElement { connectedCallback() { this.${attach('closed')}.innerHTML = html; } })`,
    ],
    [
      'named later',
      `const root = host.${attach('open')}; root.innerHTML = html.replace('toolname', 'title'); await turn(); root.firstElementChild.setAttribute('toolname', 'pay_invoice')`,
    ],
  ])('%s', async (_, change) => {
    const tab = await h.open(`${WATCH}<div id="host"></div><pay-box></pay-box>`);
    const registrations = await registrationsOf(tab);
    await tab.page.evaluate(
      `(async (html, turn) => { ${change} })(${HTML}, () => new Promise((resolve) => setTimeout(resolve)))`,
    );
    await expectGuarded(tab);
    expect(await registrations()).toEqual(['pay_invoice']);
  });
});

describe('a form in a declarative shadow root is guarded', () => {
  const DECLARED = `<div><template shadowrootmode="closed">${JSON.parse(HTML)}</template></div>`;
  test.each([
    ['in the HTML', DECLARED, '0'],
    ['added later', '<div id="host"></div>', `host.setHTMLUnsafe(${JSON.stringify(DECLARED)})`],
  ])('%s', async (_, body, change) => {
    const tab = await h.open(WATCH + body);
    await tab.page.evaluate(change);
    await tab.waitFor(STATUS);
    await expectGuarded(tab);
  });
});

test.each([
  ['another form', `${payment()}${payment()}`],
  ['a script', `<script>tool('pay_invoice')</script>${payment()}`],
])('a form whose name %s has taken leaves that tool listed', async (_, body) => {
  const tab = await h.open(WATCH + body);
  await tab.waitFor(STATUS);
  await settled(tab);
  expect(await tab.call('pay_invoice')).toMatchObject({ status: 'APPROVAL_REQUIRED' });
});

test('a script can take the name of a form that it has just removed', async () => {
  const tab = await h.open(search(''));
  await tab.waitFor(STATUS);
  await tab.page.evaluate(`document.forms[0].remove(); tool('search_items', { description: 'By script' })`);
  expect(await tab.list()).toContainEqual(expect.objectContaining({ name: 'search_items', description: 'By script' }));
});

describe('a form stays guarded when the browser’s reading of it changes and the gate’s does not', () => {
  const add = (html) => `form.insertAdjacentHTML('beforeend', '${html}')`;
  const PAGE = `${WATCH}${JSON.parse(HTML).replace('<input', '<input id="amount"')}
    <script>window.form = document.forms[0]</script>`;
  test.each([
    ['by an empty label', add('<label for="amount"></label>')],
    ['by an output that has a field’s name', add('<output name="amount"></output>')],
  ])('%s', async (_, change) => {
    const tab = await h.open(PAGE);
    await tab.waitFor(STATUS);
    await settled(tab);
    await tab.page.evaluate(change);
    await settled(tab);
    expect(await tab.call('pay_invoice', { amount: '250' })).toMatchObject({ status: 'APPROVAL_REQUIRED' });
    expect(await tab.page.evaluate('seen')).toEqual([]);
  });

  test('by what the gate does not compare at all, once the browser has told of it', async () => {
    const tab = await h.open(PAGE.replace('<button', '<input name="n" type="number" step="2" value="1x"><button'));
    await tab.waitFor(STATUS);
    await settled(tab);
    const registrations = await registrationsOf(tab);
    await tab.page.evaluate(`form.n.setAttribute('value', '1')`);
    await expect.poll(registrations).toEqual(['pay_invoice', 'pay_invoice']);
    expect(await tab.call('pay_invoice', { amount: '250' })).toMatchObject({ status: 'APPROVAL_REQUIRED' });
  });
});

test('a form is registered again only when its definition changes, and is judged as it is now', async () => {
  const tab = await h.open(WATCH + search('toolautosubmit onsubmit="answer(event)"'));
  expect(await tab.call('search_items', { q: 'a' })).toEqual({ got: { q: 'a' } });
  const registrations = await registrationsOf(tab);
  for (const change of [
    `document.querySelector('button').textContent = 'Pay now'`,
    `document.forms[0].insertAdjacentHTML('beforeend', '<input type="hidden" name="token" value="1">')`,
    `history.pushState(null, '', '/elsewhere'); document.body.className = 'moved'`,
    `document.forms[0].method = 'post'`,
  ])
    await tab.page.evaluate(change);
  expect(await registrations()).toEqual([]);
  expect(await tab.call('search_items', { q: 'b' })).toMatchObject({ status: 'APPROVAL_REQUIRED' });

  await tab.page.evaluate('document.forms[0].q.required = true');
  expect(await registrations()).toEqual(['search_items']);
});

/** Only this build of React compares attributes as it hydrates. */
async function developmentReact() {
  const entry = `import * as core from 'react'; import { hydrateRoot } from 'react-dom/client'; window.React = { ...core, hydrateRoot };`;
  const { output } = await build({
    configFile: false,
    logLevel: 'silent',
    define: { 'process.env.NODE_ENV': '"development"' },
    plugins: [{ resolveId: (id) => (id === 'entry' ? id : null), load: (id) => (id === 'entry' ? entry : null) }],
    build: { write: false, rolldownOptions: { input: 'entry', output: { format: 'iife' } } },
  });
  return output[0].code;
}

describe('on a routed page', () => {
  const MANY = `<script>for (let index = 0; index < 36; index++) tool('get_thing_' + index)</script>`;
  const FIND = 'hatchway_find_capabilities';

  test('a form that was just retired says so, and a search brings it back', async () => {
    const tab = await h.open(WATCH + MANY + search('toolautosubmit onsubmit="answer(event)"'));
    await tab.call(FIND, { query: 'search_items' });
    await tab.waitFor('search_items');
    await settled(tab);
    await tab.call(FIND, { query: 'get_thing_1' });
    await settled(tab);
    expect(await tab.call('search_items', { q: 'a' })).toMatchObject({ status: 'TOOL_RETIRED' });
    await tab.call(FIND, { query: 'search_items' });
    expect(await tab.call('search_items', { q: 'a' })).toEqual({ got: { q: 'a' } });
  });

  test('a form outlasts a library that removes the attributes that the server did not send', async () => {
    const tab = await h.open(WATCH + MANY + search('toolautosubmit onsubmit="answer(event)"'));
    await tab.waitFor(FIND);
    await expect.poll(tab.siteNames).toEqual([]);
    await tab.page.$eval('form', (form) => {
      for (const { namespaceURI, localName } of [...form.attributes])
        if (namespaceURI) form.removeAttributeNS(namespaceURI, localName);
    });
    await tab.call(FIND, { query: 'search_items' });
    expect(await tab.call('search_items', { q: 'a' })).toEqual({ got: { q: 'a' } });
  });

  test('React hydrates a form that is not listed without a mismatch, and can change its description', async () => {
    const tab = await h.open(
      `${MANY}<div id="app"><form toolname="search_items" tooldescription="Search the items"><input name="q"></form></div>`,
    );
    await tab.waitFor(FIND);
    await expect.poll(tab.siteNames).toEqual([]);
    const complaints = [];
    tab.page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
    await tab.page.evaluate(await developmentReact());
    await tab.page.evaluate(
      () =>
        new Promise((resolve) => {
          function Search() {
            const [tooldescription, describe] = React.useState('Search the items');
            React.useEffect(() => resolve(void Object.assign(window, { describe })), []);
            return React.createElement(
              'form',
              { toolname: 'search_items', tooldescription },
              React.createElement('input', { name: 'q' }),
            );
          }
          React.hydrateRoot(app, React.createElement(Search));
        }),
    );
    expect(complaints).toEqual([]);

    await tab.page.evaluate(`describe('Search the lamps')`);
    await tab.page.waitForFunction(() => document.forms[0].getAttribute('tooldescription').includes('lamps'));
    await settled(tab);
    expect(await tab.siteNames()).toEqual([]);
    await tab.call(FIND, { query: 'search_items' });
    expect(await tab.list()).toContainEqual(
      expect.objectContaining({ name: 'search_items', description: 'Search the lamps' }),
    );
  });
});
