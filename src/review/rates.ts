import type { Counter } from '../policy/conditions';

/** The counters of rate rules, rebuilt from the times of events. */
export type Rates = {
  count(key: string, periodMs: number, now: number): number;
  bump(counters: Counter[], now: number): void;
};

/** For calls taken out of their order, of which no rate can be known. */
export const UNKNOWN_RATES: Rates = { count: () => Number.NaN, bump() {} };

export function rebuiltRates(): Rates {
  const windows = new Map<string, { times: number[]; first: number }>();
  return {
    count(key, periodMs, now) {
      const window = windows.get(key);
      if (!window) return 0;
      while ((window.times[window.first] ?? Infinity) <= now - periodMs) window.first++;
      // Dropped in bulk, because shifting a long array for each call would be quadratic.
      if (window.first > window.times.length / 2) {
        window.times = window.times.slice(window.first);
        window.first = 0;
      }
      return window.times.length - window.first;
    },
    bump(counters, now) {
      for (const { key } of counters) {
        const window = windows.get(key) ?? { times: [], first: 0 };
        window.times.push(now);
        windows.set(key, window);
      }
    },
  };
}
