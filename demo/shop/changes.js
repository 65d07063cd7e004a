import { ensure } from './records.js';

/** What differs between two states, as `{ path, before, after }`. A missing value is `null`. */
export function diff(before, after, path = []) {
  if (isRecord(before) && isRecord(after)) {
    const keys = new Set([...Object.keys(before), ...Object.keys(after)]);
    return [...keys].flatMap((key) => diff(before[key] ?? null, after[key] ?? null, [...path, key]));
  }
  return same(before, after) ? [] : [{ path, before, after }];
}

/** Makes the changes in `state`, provided that each value is still what it was. */
export function patch(state, changes) {
  for (const { path, before, after } of changes) {
    const parent = path.slice(0, -1).reduce((record, key) => record?.[key], state);
    const key = path.at(-1);
    ensure(parent && same(parent[key] ?? null, before), `${path.join(' ')} has changed in the meantime.`);
    if (after === null) delete parent[key];
    else parent[key] = structuredClone(after);
  }
}

export function reverse(changes) {
  return changes.map(({ path, before, after }) => ({ path, before: after, after: before }));
}

function isRecord(value) {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function same(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}
