const TIMESTAMP = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)/g;
const TIME_OF_DAY = /(?<![\dT:])\d\d?:(\d\d):(\d\d)\b/g;
const QUARTER = 15 * 60_000;
/** How close to that moment a time must be to count as the clock. */
const CLOCK_MS = 10_000;

/** A value with `now` wherever it shows the moment `at`, so that two readings do not differ by the clock alone. */
export function withoutClock(value: unknown, at: number): unknown {
  const isNow = (time: number) => Math.abs(time - at) < CLOCK_MS;
  if (typeof value === 'number') return isNow(value) || isNow(value * 1000) ? 'now' : value;
  if (typeof value !== 'string') return value;
  // In whatever time zone, the clock shows the same minutes, to a quarter of an hour, and the same seconds.
  const isClock = (minutes: string, seconds: string) =>
    Math.abs(((at - (Number(minutes) * 60 + Number(seconds)) * 1000 + QUARTER / 2) % QUARTER) - QUARTER / 2) < CLOCK_MS;
  return value
    .replace(TIMESTAMP, (time) => (isNow(Date.parse(time)) ? 'now' : time))
    .replace(TIME_OF_DAY, (time, minutes, seconds) => (isClock(minutes, seconds) ? 'now' : time));
}
