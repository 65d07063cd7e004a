import { expect, test, vi } from 'vitest';
import { DEFAULT_KEEPING } from '../../../src/log/format/keeping';
import { installKey } from '../../../src/log/store/install-key';
import { readKeeping } from '../../../src/log/store/keeping';
import { openReader } from '../../../src/log/store/reader';
import { readEntries } from '../../../src/panel/activity/list/entries';
import { authenticator } from './authenticator';
import { BANK, decision, outcome, SHOP } from './drafts';
import { keptLog, times } from './support';

const DAY = 86_400_000;
const definitionOf = (tool, origin) => ({ digest: `definition-of-${tool}`, origin, definition: { name: tool } });

test('events past their age go, with the definitions that nothing needs; passkeys stay', async () => {
  const { db, clock, add, upkeep } = await keptLog({ definitionsInUse: async () => ['definition-of-pinned'] });
  await db.definitions.bulkPut(['old', 'pinned', 'both'].map((tool) => definitionOf(tool, SHOP)));
  await add({ kind: 'passkey', change: 'enrolled', passkey: authenticator().passkey });
  await add(...times(600, (n) => decision({ tool: ['old', 'pinned', 'both'][n % 3] })));
  clock.now += 89 * DAY;
  await add(decision({ tool: 'both' }));
  await upkeep.sweep();
  expect(await db.events.count()).toBe(602);

  clock.now += 2 * DAY;
  await upkeep.sweep();
  expect(await db.events.toArray()).toMatchObject([
    { kind: 'passkey' },
    { seq: 602 },
    { kind: 'removal', cause: 'age', count: 600, first: 2, last: 601, total: 600 },
  ]);
  expect((await db.definitions.toArray()).map((row) => row.definition.name)).toEqual(['both', 'pinned']);
});

test("a site over its budget loses its own oldest events and never another's, without an alarm", async () => {
  const { db, add, command } = await keptLog();
  await command('set_keeping', { keeping: { ...DEFAULT_KEEPING, siteMegabytes: 1 } });
  await add(decision({ origin: BANK }), ...times(1100, () => decision({ input: 'x'.repeat(2000) })));
  const [shop, bank] = await openReader(db).sites();
  expect(bank).toMatchObject({ site: 'bank.example', calls: 1 });
  expect(shop.bytes / 2 ** 20).toBeCloseTo(0.9, 1);
  expect(await db.events.get(1102)).toBeDefined();
  expect(await db.events.get(3)).toBeUndefined();
});

test("a site's definitions count against its budget", async () => {
  const { db, add, command } = await keptLog();
  const tools = times(10, (n) => `tool${n}`);
  await db.definitions.bulkPut(tools.map((tool) => ({ ...definitionOf(tool, SHOP), definition: 'x'.repeat(250_000) })));
  await add(...tools.map((tool) => decision({ tool })));
  await command('set_keeping', { keeping: { ...DEFAULT_KEEPING, siteMegabytes: 1 } });
  expect(await db.definitions.count()).toBe(3);
});

test('erasing a site leaves no word of its calls in any table, and is logged', async () => {
  const forgetSite = vi.fn();
  const { db, log, add, command } = await keptLog({ forgetSite });
  const reader = openReader(db);
  await db.definitions.put(definitionOf('hushtool', BANK));
  const ofBank = { origin: BANK, tool: 'hushtool' };
  await add(...times(600, (n) => (n % 2 ? decision() : decision({ ...ofBank, input: 'hushinput' }))));
  await add(outcome(1, { ...ofBank, result: 'hushresult' }), outcome(2, { result: 'kept' }));
  await add(...times(500, () => decision()));
  await reader.rows();

  expect(await command('erase_site', { site: 'bank.example' })).toEqual({ removed: 301 });
  expect(forgetSite).toHaveBeenCalledWith('bank.example');
  const tables = [...db.backendDB().objectStoreNames];
  const everything = JSON.stringify(await Promise.all(tables.map((name) => db[name].toArray())));
  expect(everything.includes('hush')).toBe(false);
  expect((await reader.rows({ site: 'bank.example' })).rows).toMatchObject([{ event: { cause: 'erasure' } }]);
  expect((await reader.rows({ text: 'kept' })).rows).toMatchObject([{ seq: 2 }]);
  expect(await log.unfinishedCalls()).toHaveLength(799);
});

test('an erasure over many blocks is one event, and a reader that was open follows it', async () => {
  const { db, add, command } = await keptLog();
  const reader = openReader(db);
  await add(...times(4200, (n) => decision({ origin: n % 100 ? BANK : SHOP })));
  expect(await reader.chart({}, 1)).toMatchObject([{ allow: 4200 }]);
  await command('erase_site', { site: 'bank.example' });
  expect((await reader.rows({ only: 'events' })).rows).toMatchObject([{ event: { cause: 'erasure', count: 4158 } }]);
  expect(await reader.chart({}, 1)).toMatchObject([{ allow: 42 }]);
  expect(await reader.sites()).toMatchObject([{ site: 'shop.example', calls: 42 }]);
});

test('a removal that was logged in parts is one row, and a second erasure is another', async () => {
  const { db, add } = await keptLog();
  const part = (first, last) => ({
    kind: 'removal',
    cause: 'erasure',
    site: 'bank.example',
    count: 2,
    first,
    last,
    total: last,
  });
  await add(...times(4, () => decision()), part(1, 2), part(3, 4), part(7, 7));
  const { entries } = await readEntries(openReader(db), { only: 'events' }, {});
  expect(entries).toMatchObject([
    { type: 'event', seq: 7 },
    { type: 'fold', rows: [{ seq: 6 }, { seq: 5 }] },
  ]);
});

test('keeping less and erasing wait for the passkey; keeping more does not', async () => {
  const { db, add, upkeep, command } = await keptLog();
  await add(decision());
  const refuse = () => Promise.reject(new Error('passkey'));
  for (const less of [{ inputs: 'excerpt' }, { results: 'digest' }, { days: 7 }, { siteMegabytes: 1 }]) {
    await expect(command('set_keeping', { keeping: { ...DEFAULT_KEEPING, ...less } }, refuse)).rejects.toThrow(
      'passkey',
    );
  }
  await expect(command('erase_site', { site: 'shop.example' }, refuse)).rejects.toThrow('passkey');
  expect(await db.events.count()).toBe(1);

  const more = { ...DEFAULT_KEEPING, days: null };
  await command('set_keeping', { keeping: more }, refuse);
  expect([upkeep.keeping(), await readKeeping(db), (await db.events.get(2)).value]).toEqual([more, more, more]);
});

test('the chain is signed as it grows, with one key that cannot be read out', async () => {
  const { db, add } = await keptLog();
  const [first, second] = await Promise.all([installKey(db), installKey(db)]);
  expect(second.publicKey).toBe(first.publicKey);
  expect(first.privateKey.extractable).toBe(false);
  await add(...times(300, () => decision()));
  expect(await db.checkpoints.toArray()).toMatchObject([
    { seq: 128 },
    { seq: 256, hash: (await db.events.get(256)).hash },
  ]);
});
