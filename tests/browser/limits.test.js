import { expect, test } from 'vitest';
import { useHatchway } from './support/hatchway';
import { SHOP } from './support/shop';

const h = useHatchway();
const nested = (levels) => (levels ? { a: nested(levels - 1) } : 1);
const errorOf = (tab, source) => tab.page.evaluate(`${source}.then(() => 'registered', (error) => error.name)`);

test('input may be 1 MB and 64 levels deep, and no more', async () => {
  const tab = await h.script(SHOP);
  const text = 'x '.repeat(512 * 1024);
  expect(await tab.call('update_note', { text })).toMatchObject({
    status: 'LIMIT_EXCEEDED',
    reason_code: 'input_too_large',
    isError: true,
  });
  expect(await tab.call('update_note', nested(65))).toMatchObject({
    status: 'LIMIT_EXCEEDED',
    reason_code: 'input_too_deep',
  });
  expect(await tab.runs()).toEqual([]);
  expect(await tab.call('update_note', { text: text.slice(20) })).toEqual({ done: 'update_note' });
  expect(await tab.call('update_note', nested(64))).toEqual({ done: 'update_note' });

  await expect.poll(async () => (await h.events(tab)).filter(({ kind }) => kind === 'refusals')).toHaveLength(2);
  expect(Math.max(...(await h.events(tab)).map((event) => JSON.stringify(event).length))).toBeLessThan(5000);
});

test('a result over 8 MB is not delivered, and the agent is told that the tool ran', async () => {
  const tab = await h.script(`tool('get_report', { execute: () => 'x'.repeat(8 * 1024 * 1024 + 1) })`);
  const answer = await tab.call('get_report');
  expect(answer).toMatchObject({ status: 'LIMIT_EXCEEDED', reason_code: 'result_too_large' });
  expect(answer.isError).toBeUndefined();
});

test('a definition over 256 kB, a 5,001st tool and a reserved name get the browser’s kind of error', async () => {
  const tab = await h.script('');
  expect(await errorOf(tab, `tool('get_big', { description: 'x'.repeat(256 * 1024) })`)).toBe('InvalidStateError');
  expect(await errorOf(tab, `tool('hatchway_get_action_status')`)).toBe('InvalidStateError');
  expect(await errorOf(tab, `Promise.all(Array.from({ length: 5000 }, (_, n) => tool('get_' + n)))`)).toBe(
    'registered',
  );
  expect(await errorOf(tab, `tool('get_one_more')`)).toBe('InvalidStateError');
});

test('a site may have 20 requests waiting, over all its tabs', async () => {
  const first = await h.script(SHOP);
  const second = await h.visit(first.url);
  await Promise.all([first, second].map((tab) => tab.waitFor('refund_order')));
  const answers = await Promise.all(
    Array.from({ length: 24 }, (_, id) => [first, second][id % 2].call('refund_order', { id })),
  );
  expect(answers.filter(({ status }) => status === 'APPROVAL_REQUIRED')).toHaveLength(20);
  expect(answers.filter(({ reason_code }) => reason_code === 'too_many_pending')).toHaveLength(4);
  expect(await (await h.script(SHOP)).call('refund_order')).toMatchObject({ status: 'APPROVAL_REQUIRED' });
});

test('when the database fails, a call is refused with the reason and does not run', async () => {
  const tab = await h.script(SHOP);
  await tab.call('get_order');
  await (await h.worker()).evaluate(() => {
    IDBObjectStore.prototype.add = () => {
      throw new DOMException('Broken', 'UnknownError');
    };
  });
  for (const name of ['update_note', 'refund_order']) {
    expect(await tab.call(name)).toMatchObject({ status: 'UNAVAILABLE', reason_code: 'database', isError: true });
  }
  expect(await tab.runs()).toHaveLength(1);
  await expect.poll(async () => (await h.state())?.fault).toBe('database');
  await h.stopWorker();
  expect(await tab.call('update_note')).toEqual({ done: 'update_note' });
});

test('a worker that cannot open its database refuses calls with that reason', async () => {
  const tab = await h.script(SHOP);
  await tab.call('get_order');
  // A table that the worker reads at its start, with a row that cannot be decrypted.
  const panel = await h.panel();
  const spoil = (method, argument) =>
    new Promise((resolve) => {
      indexedDB.open('hatchway').onsuccess = ({ target: { result: database } }) => {
        database.transaction('sealed', 'readwrite').objectStore('sealed')[method](argument).onsuccess = () => resolve();
        database.close();
      };
    });
  await panel.evaluate(spoil, 'put', { name: 'spoilt' });
  await h.stopWorker();
  expect(await tab.call('update_note')).toMatchObject({ status: 'UNAVAILABLE', reason_code: 'database' });
  expect(await tab.runs()).toHaveLength(1);
  await panel.evaluate(spoil, 'delete', 'spoilt');
  await expect.poll(() => tab.call('update_note')).toEqual({ done: 'update_note' });
});
