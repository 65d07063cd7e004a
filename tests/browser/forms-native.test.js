import { describe, expect, test } from 'vitest';
import { useBothBrowsers } from './support/comparing';
import { LANDING, payment, search } from './support/form-pages';

const { guarded, same } = useBothBrowsers();

const FRAME = '<iframe name="below"></iframe>';
const PAID = [{ paid: true }];
const NOTES = `<script>
  window.notes = [];
  for (const type of ['toolactivated', 'toolcancel'])
    document.modelContext.addEventListener(type, (event) =>
      notes.push([event.constructor.name, event.toolName, document.forms[0]?.q.value]), true);
  window.later = (work) => document.modelContext.addEventListener('toolactivated', () => setTimeout(work));
  window.execute = async (input, options) => {
    const tool = (await document.modelContext.getTools()).find(({ name }) => name === 'search_items');
    return document.modelContext.executeTool(tool, input, options).then((value) => ({ value }), ({ name, message }) => ({ name, message }));
  };
</script>`;

const sending = (attributes) => search(`toolautosubmit action="/done" ${attributes}`);
const handling = (code, attributes = '') => sending(`${attributes} onsubmit="event.preventDefault(); ${code}"`);
const waiting = (work) => `${search('action="/done" target="below"')}<script>later(() => ${work})</script>`;

async function open(h, html, landing = LANDING) {
  const origin = h.sites.newOrigin();
  h.sites.page(landing, { origin, path: '/done', bare: true });
  const tab = await h.open(NOTES + html + FRAME, { origin });
  await tab.waitFor(h === guarded ? 'hatchway_get_action_status' : 'search_items');
  const sent = () => h.sites.requests.filter((request) => request.origin === origin && request.path === '/done');
  return { ...tab, sent };
}

/** What a caller in the page gets, and what the page has heard by then. */
const executed = (html, input = { q: 'lamp' }) =>
  same(async (h) => (await open(h, html)).page.evaluate(async (input) => [await execute(input), notes], input));

const INTO_A_FRAME = [
  ['its target', sending('target="below"')],
  ['its button’s target', sending('').replace('<button', '<button formtarget="below"')],
  ['the page’s base target', `<base target="below">${sending('')}`],
  ['submit() in its handler', handling('this.submit()', 'target="below"')],
  [
    'submit() while its response is pending',
    handling('event.respondWith(new Promise(() => setTimeout(() => this.submit())))', 'target="below"'),
  ],
  ['submit() in place of its button', waiting('document.forms[0].submit()')],
  [
    'a submit method that the page kept',
    `<script>window.kept = HTMLFormElement.prototype.submit</script>${handling('kept.call(this)', 'target="below"')}`,
  ],
  ['a target that is set back at once', handling(`this.target = 'below'; this.submit(); this.target = ''`)],
  [
    'the name that a frame gave itself',
    `<iframe></iframe><script>frames[0].name = 'own'</script>${sending('target="own"')}`,
  ],
];

test('a form whose action is a javascript: address runs it', async () => {
  const tab = await open(guarded, search(`toolautosubmit action="javascript:void(runs.push('action'))"`));
  await tab.page.evaluate(`void execute({ q: 'lamp' })`);
  await expect.poll(tab.runs).toEqual(['action']);
});

describe('a form that is sent into a frame gives an agent that page’s result', () => {
  test.each(INTO_A_FRAME)('by %s', async (_, html) => {
    const result = await same(async (h) => (await open(h, html)).call('search_items', { q: 'lamp' }));
    expect(result).toEqual(PAID);
  });

  test.each([
    ['', ''],
    [' and calls submit()', 'onsubmit="event.preventDefault(); this.submit()"'],
  ])('also if it was approved%s, once the page has come', async (_, handler) => {
    const { promise: landing, resolve: serve } = deferred();
    const tab = await open(guarded, payment(`action="/done" target="below" ${handler}`), landing);
    const answer = await tab.call('pay_invoice', { amount: '250' });
    await guarded.approve(answer);
    await expect.poll(tab.sent).toMatchObject([{ body: 'amount=250&account=main' }]);
    expect(await tab.outcome(answer, 500)).toMatchObject({ status: 'PENDING' });
    serve(LANDING);
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED', result: PAID });
    expect(tab.sent()).toHaveLength(1);
  });
});

function deferred() {
  const slot = {};
  slot.promise = new Promise((resolve) => Object.assign(slot, { resolve }));
  return slot;
}

test('an approved form that calls submit() as it is filled sends nothing before it is compared again', async () => {
  const tab = await open(guarded, payment(`action="/done" target="below" onchange="this.submit()"`));
  await tab.page.evaluate(
    `document.forms[0].addEventListener('change', () => (document.forms[0].account.value = 'savings'))`,
  );
  const answer = await tab.call('pay_invoice', { amount: '250' });
  await guarded.approve(answer);
  await expect.poll(() => tab.page.evaluate('document.forms[0].account.value')).toBe('savings');
  await tab.outcome(answer, 1000);
  expect(tab.sent()).toEqual([]);
});

describe('executeTool gives null for a form that navigates', () => {
  const inDialog = (form) => `<dialog open>${form}</dialog>`;
  test.each([
    ...INTO_A_FRAME,
    ['a new window', sending('target="_blank"')],
    ['submit() into a new window', handling('this.submit()', 'target="_blank"')],
    ['closing its dialog', inDialog(sending('method="dialog"'))],
    ['submit() after respondWith', handling(`event.respondWith('unheard'); this.submit()`, 'target="below"')],
  ])('by %s', async (_, html) => {
    expect(await executed(html)).toEqual([{ value: null }, [['ToolActivatedEvent', 'search_items', 'lamp']]]);
  });
});

describe('executeTool gives the browser’s reason', () => {
  const FORM = sending('').replace(
    '<button',
    '<select name="size"><option>s</select><input name="code" pattern="[a-z]*"><button',
  );
  test.each([
    ['no such parameter', FORM, { colour: 'red' }],
    ['Invalid value "xl"', FORM, { size: 'xl' }],
    ['Invalid value for', FORM, { q: {} }],
    ['must be an object', FORM, []],
    ['Form validation failed: code', FORM, { code: '1' }],
    ['No submit button', search('').replace(/<button.*button>/, '')],
    ['without also calling respondWith', handling('')],
    ['promise was rejected', handling(`event.respondWith(Promise.reject(new Error('Sold out')))`)],
    ['by a form reset', waiting('document.forms[0].reset()')],
    ['definition was updated', waiting('document.forms[0].remove()')],
  ])('%s', async (words, html, input) => {
    const [{ message }] = await executed(html, input);
    expect(message).toContain(words);
  });

  test('to each of several calls at once', async () => {
    await same(async (h) =>
      (await open(h, FORM)).page.evaluate(() =>
        Promise.all([{ a: 1 }, { size: 'xl' }, { a: 1 }].map((input) => execute(input))),
      ),
    );
  });

  test('as a DataError, in a browser that has names for its errors', async () => {
    const NAMED = `<script>{
      const { executeTool } = ModelContext.prototype;
      ModelContext.prototype.executeTool = function (...args) {
        return executeTool.apply(this, args).catch(({ message }) => Promise.reject(new DOMException(message, 'OperationError')));
      };
    }</script>`;
    const tab = await open(guarded, NAMED + FORM);
    expect(await tab.page.evaluate(() => execute({ size: 'xl' }))).toEqual({
      name: 'DataError',
      message: 'Invalid value "xl" for parameter size',
    });
  });
});

test.each([
  [
    'before preventDefault',
    sending(
      `onsubmit="let said; try { event.respondWith(1) } catch (error) { said = String(error) } event.preventDefault(); event.respondWith(said)"`,
    ),
  ],
  [
    'after the event',
    handling(
      'event.respondWith(new Promise((resolve) => setTimeout(resolve)).then(() => event.respondWith(1)).catch(String))',
    ),
  ],
])('respondWith throws %s', async (_, html) => {
  const [{ value }] = await executed(html);
  expect(value).toContain('InvalidStateError');
});

test('a cancelled call fires toolcancel once', async () => {
  const notes = await same(async (h) =>
    (await open(h, search(''))).page.evaluate(async () => {
      const controller = new AbortController();
      const cancelled = new Promise((resolve) => document.modelContext.addEventListener('toolcancel', resolve));
      later(() => controller.abort());
      await Promise.all([execute({ q: 'lamp' }, { signal: controller.signal }), cancelled]);
      await document.modelContext.getTools();
      return notes;
    }),
  );
  expect(notes.map(([type]) => type)).toEqual(['ToolActivatedEvent', 'ToolCancelEvent']);
});

test('no listener hears of a call that asks', async () => {
  const tab = await open(guarded, payment().replace('"amount"', '"q"'));
  expect(await tab.call('pay_invoice', { q: '250' })).toMatchObject({ status: 'APPROVAL_REQUIRED' });
  expect(await tab.page.evaluate('notes')).toEqual([]);
});

test('toolchange fires as often as it does for the browser’s own form', async () => {
  const counts = await same(async (h) =>
    (await h.open('<body>')).page.evaluate(async (html) => {
      let count = 0;
      document.modelContext.addEventListener('toolchange', () => count++);
      const form = () => document.forms[0];
      const counts = [];
      for (const change of [
        () => document.body.insertAdjacentHTML('beforeend', html + html),
        () => form().querySelector('button').append(' now'),
        () => form().setAttribute('tooldescription', 'Search the lamps'),
        () => form().setAttribute('toolautosubmit', ''),
        () => document.body.replaceChildren(),
      ]) {
        change();
        for (const _ of [1, 2, 3])
          await new Promise((resolve) => setTimeout(resolve)).then(() => document.modelContext.getTools());
        counts.push(count);
      }
      return counts;
    }, search('')),
  );
  expect(counts).toEqual([1, 1, 3, 5, 6]);
});
