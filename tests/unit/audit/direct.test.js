import { expect, test } from 'vitest';
import { freshLog } from './support';

const setting = (name) => ({ name, value: 1 });

test('a database that plain IndexedDB opens first gets its tables from Dexie, and both see the same rows', async () => {
  const { db } = freshLog();
  await db.direct.write('settings', [setting('a'), setting('b')], []);
  await db.settings.put(setting('c'));
  expect(await db.settings.toArray()).toEqual(['a', 'b', 'c'].map(setting));
  expect(await db.direct.getMany('settings', ['c', 'd'])).toEqual([setting('c'), undefined]);
  expect(await db.direct.last('settings')).toEqual(setting('c'));
});

test('a write that fails changes nothing', async () => {
  const { db } = freshLog();
  await db.direct.write('settings', [setting('a')], []);
  await expect(db.direct.write('settings', [setting('b'), { value: 'no name' }], ['a'])).rejects.toThrow();
  expect(await db.direct.all('settings')).toEqual([setting('a')]);
});

test('an open connection gives way to an upgrade, and the later version is read too', async () => {
  const { db } = freshLog();
  await db.direct.write('settings', [setting('a')], []);
  const later = indexedDB.open(db.name, 20);
  await new Promise((resolve) => later.addEventListener('success', resolve));
  later.result.close();
  expect(await db.direct.all('settings')).toEqual([setting('a')]);
});
