import { LIMITS } from '../../protocol/limits';

const SECONDS = 60;

/** Counts events over the last minute, to the second, in constant memory. */
export function createRateWindow(limit: number) {
  const counts = new Array<number>(SECONDS).fill(0);
  let total = 0;
  let latest = 0;

  /** Counts one event, unless that would pass the limit. */
  return function admit(now: number): boolean {
    const second = Math.floor(now / 1000);
    // After the clock was set back, the counts would stay until it had caught up.
    if (second < latest) latest = second - SECONDS;
    for (let past = Math.max(latest + 1, second - SECONDS + 1); past <= second; past++) {
      total -= counts[past % SECONDS] ?? 0;
      counts[past % SECONDS] = 0;
    }
    latest = second;
    if (total >= limit) return false;
    total++;
    counts[second % SECONDS] = (counts[second % SECONDS] ?? 0) + 1;
    return true;
  };
}

/** Gives a function that counts a call of a site, unless that would pass the site's limit. */
export function createSiteLimits(): (site: string) => boolean {
  const windows = new Map<string, ReturnType<typeof createRateWindow>>();
  return (site) => {
    const admit = windows.get(site) ?? createRateWindow(LIMITS.callsPerSitePerMinute);
    windows.set(site, admit);
    return admit(Date.now());
  };
}
