import { expect, test, vi } from 'vitest';
import { DEFAULT_KEEPING } from '../../../src/log/format/keeping';
import { decision } from './drafts';
import { keptLog, times } from './support';

const DAY = 86_400_000;
const MANAGED = { code: 'managed' };

async function lockedLog(locks, deps) {
  const kept = await keptLog({ locks: () => locks, ...deps });
  return {
    ...kept,
    keep: (part) => kept.command('set_keeping', { keeping: { ...DEFAULT_KEEPING, ...part } }),
    calls: () => kept.db.events.filter(({ kind }) => kind === 'decision').count(),
  };
}

test.each([{ isLogLocked: true }, { leastDays: 30 }])('under %j a site cannot be erased', async (locks) => {
  const forgetSite = vi.fn();
  const { add, command, calls } = await lockedLog(locks, { forgetSite });
  await add(decision());
  await expect(command('erase_site', { site: 'shop.example' })).rejects.toMatchObject(MANAGED);
  expect(await calls()).toBe(1);
  expect(forgetSite).not.toHaveBeenCalled();
});

test('a locked log keeps more but never less, and at least the default', async () => {
  const locks = {};
  const { keep, upkeep } = await lockedLog(locks);
  await keep({ inputs: 'digest', days: 1, siteMegabytes: 1 });
  locks.isLogLocked = true;
  expect(upkeep.keeping()).toEqual(DEFAULT_KEEPING);
  for (const less of [{ inputs: 'excerpt' }, { results: 'digest' }, { days: 89 }, { siteMegabytes: 64 }])
    await expect(keep(less)).rejects.toMatchObject(MANAGED);
  await keep({ days: null });
  await expect(keep({ days: 365 })).rejects.toMatchObject(MANAGED);
});

test('the least retention outlasts a shorter one, and no shorter one can be chosen', async () => {
  const { add, keep, clock, upkeep, calls } = await lockedLog({ leastDays: 180 });
  await add(decision());
  await expect(keep({ days: 179 })).rejects.toMatchObject(MANAGED);
  clock.now += 179 * DAY;
  await upkeep.sweep();
  expect(await calls()).toBe(1);
  clock.now += 2 * DAY;
  await upkeep.sweep();
  expect(await calls()).toBe(0);
});

test("a site's budget takes only events that are older than the least retention", async () => {
  const { add, keep, clock, calls } = await lockedLog({ leastDays: 30 });
  await add(...times(5, () => decision()));
  clock.now += 31 * DAY;
  await add(...times(200, () => decision({ input: 'x'.repeat(8000) })));
  await keep({ siteMegabytes: 1 });
  expect(await calls()).toBe(200);
});
