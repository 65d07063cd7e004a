import diff from 'microdiff';
import { isObject, type Json, parseJson } from '../protocol/json';
import { LIMITS } from '../protocol/limits';
import type { Change } from '../protocol/preview';

import { type RecentRead, snakeCased } from './basis';

const MOST_CHANGES = 200;

/** Fields about the reading itself. When a record was last changed is not one of them. */
const VOLATILE_KEY =
  /^_*(now|ts|timestamp|nonce|took|elapsed|latency|uptime|as_?of|ttl|expires_?in|(seconds|time)_?(left|remaining)|(server|current|response|query)_?(time|date)|(request|trace|correlation|span)_?id|(generated|fetched|retrieved|checked|queried|served|requested|read)(_?(at|on|time))?)(_?ms)?$/;
const TIMESTAMP = /\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)/g;
const TIME_OF_DAY = /(?<![\dT:])\d\d?:(\d\d):(\d\d)\b/g;
const QUARTER = 15 * 60_000;
/** How close to the moment of a read a time must be to count as the clock. */
const CLOCK_MS = 10_000;

function withoutClock(value: unknown, at: number): unknown {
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

/** JSON inside a text is unpacked. Of a list that has rows about `shared`, only those rows are left. */
function essence(value: Json, shared: string[], depth = 0): Json {
  const inner = typeof value === 'string' && /^\s*[[{]/.test(value) ? (parseJson(value) ?? value) : value;
  if (typeof inner !== 'object' || inner === null) return inner;
  if (depth >= LIMITS.inputDepth) return typeof value === 'string' ? value : '…';
  if (!Array.isArray(inner))
    return Object.fromEntries(Object.entries(inner).map(([key, child]) => [key, essence(child, shared, depth + 1)]));
  const rows = inner.map((row) => essence(row, shared, depth + 1));
  const about = rows.filter(
    (row) => isObject(row) && Object.values(row).some((cell) => typeof cell !== 'object' && shared.includes(`${cell}`)),
  );
  return about.length ? about : rows;
}

type Reading = Pick<RecentRead, 'result' | 'at'>;

/** How two results of one read differ, clocks and request ids aside. */
export function changesBetween(before: Reading, after: Reading, shared: string[] = []): Change[] {
  const changes: Change[] = [];
  for (const difference of diff([essence(before.result, shared)], [essence(after.result, shared)])) {
    const path = difference.path.slice(1);
    const old = 'oldValue' in difference ? difference.oldValue : null;
    const now = 'value' in difference ? difference.value : null;
    if (VOLATILE_KEY.test(snakeCased(String(path.at(-1))))) continue;
    if (difference.type === 'CHANGE' && withoutClock(old, before.at) === withoutClock(now, after.at)) continue;
    changes.push({ field: path.join('.') || 'result', before: old, after: now });
  }
  if (changes.length <= MOST_CHANGES) return changes;
  return [
    ...changes.slice(0, MOST_CHANGES),
    { field: `(${changes.length - MOST_CHANGES} more)`, before: null, after: null },
  ];
}
