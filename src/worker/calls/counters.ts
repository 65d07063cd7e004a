import type { Counter } from '../../policy/conditions';
import { LIMITS } from '../../protocol/limits';
import type { Database } from '../../store/database';
import { createRateWindow } from './rate-window';

type Tally = { periodMs: number; times: number[] };

const NAME = 'counters';
const MOST_TIMES = 100_000;

export type Counters = Awaited<ReturnType<typeof openCounters>>;

function countSince(times: number[], since: number): number {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((times[middle] ?? 0) > since) high = middle;
    else low = middle + 1;
  }
  return times.length - low;
}

/** Counts calls: for rules on calls per period, which may span browser sessions, and for the limit of each site. */
export async function openCounters(db: Database) {
  const tallies = new Map((await db.direct.get('settings', NAME))?.value as [string, Tally][] | undefined);
  const windows = new Map<string, ReturnType<typeof createRateWindow>>();
  let isSaving = false;
  let isDirty = false;

  async function save(): Promise<void> {
    isSaving = true;
    while (isDirty) {
      isDirty = false;
      for (const [key, tally] of tallies) {
        const live = Math.min(countSince(tally.times, Date.now() - tally.periodMs), MOST_TIMES);
        if (live) tally.times = tally.times.slice(-live);
        else tallies.delete(key);
      }
      await db.settings.put({ name: NAME, value: [...tallies] }).catch(() => {});
      await new Promise((resolve) => setTimeout(resolve, 250));
    }
    isSaving = false;
  }

  function changed(): void {
    isDirty = true;
    if (!isSaving) save();
  }

  return {
    admit(site: string): boolean {
      const admit = windows.get(site) ?? createRateWindow(LIMITS.callsPerSitePerMinute);
      windows.set(site, admit);
      return admit(Date.now());
    },
    recentCalls: (key: string, periodMs: number) => countSince(tallies.get(key)?.times ?? [], Date.now() - periodMs),
    bump(counters: Counter[]): void {
      for (const { key, periodMs } of counters) {
        const times = tallies.get(key)?.times ?? [];
        times.push(Date.now());
        tallies.set(key, { periodMs, times });
      }
      if (counters.length) changed();
    },
    forgetSite(site: string): void {
      for (const key of tallies.keys()) if (key.endsWith(` ${site}`)) tallies.delete(key);
      changed();
    },
  };
}
