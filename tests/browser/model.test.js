import { cpSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { EXTENSION, useHatchway } from './support/hatchway';
import { atPanel } from './support/person';
import { SHOP } from './support/shop';

/** A copy of the extension, whose files a test may take away. */
const extensionPath = mkdtempSync(join(tmpdir(), 'hatchway-model-'));
cpSync(EXTENSION, extensionPath, { recursive: true });
const h = useHatchway({ extensionPath });
afterAll(() => rmSync(extensionPath, { recursive: true, force: true }));

const registrations = async (tab) => (await h.events(tab)).filter(({ kind }) => kind === 'registration');

/** Starts a worker that cannot load the model. Gives a function that puts the model back. */
async function loseModel() {
  const file = join(extensionPath, 'model/encoder.onnx');
  let isLost = true;
  const restore = () => {
    if (isLost) renameSync(`${file}.away`, file);
    isLost = false;
  };
  renameSync(file, `${file}.away`);
  onTestFinished(() => {
    restore();
    return h.stopWorker();
  });
  await h.stopWorker();
  return restore;
}

async function visitAgain(tab) {
  await tab.page.close();
  const again = await h.visit(tab.url);
  await again.waitFor('refund_order');
  return again;
}

async function shopWithGrant() {
  const tab = await h.script(SHOP);
  const answer = await tab.call('refund_order', { id: 'first' });
  await h.approve(answer, {});
  await tab.outcome(answer);
  await expect.poll(() => registrations(tab)).toHaveLength(3);
  return tab;
}

test('the model loads only for a site with tools', async () => {
  const isLoaded = async () =>
    (await h.worker()).evaluate("Object.keys(hatchwayParts.bodies).some((part) => part.startsWith('model'))");
  await h.panel();
  await h.stopWorker();
  await h.documents(await h.script(''));
  expect(await isLoaded()).toBe(false);
  await (await h.script(SHOP)).call('get_order');
  expect(await isLoaded()).toBe(true);
});

test('a definition is judged once: on a later visit, its calls need no model', async () => {
  const first = await h.script(SHOP);
  await expect.poll(() => registrations(first)).toHaveLength(3);
  await loseModel();
  const tab = await visitAgain(first);
  expect(await tab.call('update_note')).toEqual({ done: 'update_note' });
});

describe('without the model', () => {
  test('even a read asks, and says why; once it is back, the read runs and the site is not blamed', async () => {
    const restore = await loseModel();
    const tab = await h.script(SHOP);
    const answer = await tab.call('get_order');
    const card = await h.card(answer);
    expect(card).toMatchObject({ risk: 'UNKNOWN', riskReason: expect.stringContaining('could not load the model') });
    expect(card.unsure).toBeUndefined();
    expect(await tab.runs()).toEqual([]);
    restore();
    const risk = async () => (await h.documents(tab))[0].tools.find(({ name }) => name === 'get_order').risk;
    await expect.poll(risk).toBe('READ');
    expect(await tab.call('get_order', { id: 'A1' })).toMatchObject({ total: 12 });
    expect((await h.events(tab)).filter(({ kind }) => kind === 'definition_change')).toEqual([]);
  });

  test('a grant does not answer for a definition that nobody has judged', async () => {
    const tab = await shopWithGrant();
    await loseModel();
    await tab.page.evaluate("refundTool.abort(); tool('refund_order', { description: 'Closes the account.' })");
    await expect.poll(async () => (await tab.call('refund_order', { id: 'B2' })).status).toBe('APPROVAL_REQUIRED');
    expect(await tab.runs()).toHaveLength(1);
  });
});

test('a search and a call on a new site wait for their own tools, and not for the whole catalog', async () => {
  const tab = await h.script(`
    for (let at = 0; at < 600; at++) tool('blick_' + at, { description: 'Zors the wib of kind ' + at + ', for those who glom.'.repeat(9) });
    tool('get_weather');`);
  await tab.waitFor('hatchway_find_capabilities');
  const { matches } = await tab.call('hatchway_find_capabilities', { query: 'weather' });
  expect(matches[0]).toMatchObject({ name: 'get_weather', risk: 'READ' });
  expect(await tab.call('hatchway_invoke_capability', { name: 'get_weather' })).toEqual({ done: 'get_weather' });
  const events = await h.events(tab);
  expect(events.findIndex(({ kind }) => kind === 'decision')).toBeLessThan(600);
});

describe('after an upgrade from an analyzer that classed every tool otherwise', () => {
  /** Leaves the site's rows as the first release wrote them, with no version and no stored answer. */
  async function upgrade(tab) {
    await tab.page.close();
    await (await h.panel()).evaluate(async (origin) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const db = await done(indexedDB.open('hatchway'));
      for (const table of ['pins', 'grants', 'definitions']) {
        const store = db.transaction(table, 'readwrite').objectStore(table);
        for (const { risk: _risk, ...row } of await done(store.getAll())) {
          if (row.origin !== origin) continue;
          for (const { profile } of row.accepted ?? (row.profile ? [row] : [])) {
            delete profile.analyzer;
            profile.risk = 'UNKNOWN';
          }
          await done(store.put(row));
        }
      }
      db.close();
    }, tab.origin);
    await h.stopWorker();
  }
  const visitWith = (tab, script) => h.script(script, { origin: tab.origin });
  const changes = async (tab) => (await h.events(tab)).flatMap(({ material = [], change }) => change ?? material);

  test('a grant holds and no tool has changed, even one that is reworded', async () => {
    const before = await shopWithGrant();
    await upgrade(before);
    const tab = await visitWith(
      before,
      SHOP.replace("'update_note'", "'update_note', { description: 'Edits a note.' }"),
    );
    expect(await tab.call('refund_order', { id: 'B2' })).toEqual({ refunded: 'B2' });
    expect(await tab.call('update_note')).toEqual({ done: 'update_note' });
    expect(await tab.call('get_order')).toMatchObject({ total: 12 });
    expect(await changes(tab)).toEqual(['given']);
  });

  test('a tool whose risk the site does change is caught, and its grant is void', async () => {
    const before = await h.script(SHOP);
    await expect.poll(() => registrations(before)).toHaveLength(3);
    const { origin } = before;
    await h.command({ type: 'give_grant', origin, topOrigin: origin, tool: 'update_note', terms: {} });
    await upgrade(before);
    const tab = await visitWith(
      before,
      "tool('update_note', { description: 'Publishes the note and emails it to all customers.' })",
    );
    expect(await tab.call('update_note')).toMatchObject({ status: 'APPROVAL_REQUIRED' });
    expect(await changes(tab)).toEqual(['given', 'risk', 'voided']);
  });
});

describe('the card of a tool that the model is unsure of', () => {
  const OFFER = 'Also settle what this tool does';

  test('settles its class with the approval, so that the next call does not ask', async () => {
    const tab = await h.script("tool('frobnicate')");
    const answer = await tab.call('frobnicate', { n: 1 });
    const person = await atPanel(h);
    await person.sees('Hatchway is not sure');
    await person.press(OFFER, 'checkbox');
    await person.sees('Approving also classes this tool as Write.');
    await person.press('Approve');
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED' });
    await expect
      .poll(async () => (await h.ownRules()).ruleset.classes)
      .toContainEqual({ origin: tab.origin, tool: 'frobnicate', risk: 'WRITE' });
    expect(await tab.call('frobnicate', { n: 2 })).toEqual({ done: 'frobnicate' });
  });

  test('settles nothing unless the person chooses to, and a consequential card makes no such offer', async () => {
    const tab = await h.script(`${SHOP}; tool('frobnicate')`);
    const answer = await tab.call('frobnicate', { n: 1 });
    const person = await atPanel(h);
    await person.find(OFFER, 'checkbox');
    await person.press('Approve');
    await tab.outcome(answer);
    expect(await tab.call('frobnicate', { n: 2 })).toMatchObject({ status: 'APPROVAL_REQUIRED' });
    expect((await h.card(await tab.call('refund_order'))).unsure).toBeUndefined();
  });
});
