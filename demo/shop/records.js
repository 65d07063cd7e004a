/** A request that the shop turns down. `code` and `id` say which record is in the way, where one is. */
export class ShopError extends Error {
  constructor(message, { code, id } = {}) {
    super(message);
    this.code = code;
    this.id = id;
  }
}

export function ensure(condition, message, details) {
  if (!condition) throw new ShopError(message, details);
}

export const all = Object.values;

export function find(records, id) {
  ensure(Object.hasOwn(records, id), `There is no record ${id}.`);
  return records[id];
}

/** Stores a record under the next free number. */
export function add(records, prefix, fields) {
  const last = Math.max(100, ...Object.keys(records).map((id) => Number(id.slice(prefix.length + 1))));
  const id = `${prefix}-${last + 1}`;
  records[id] = { id, ...fields };
  return records[id];
}

export function update(records, id, fields) {
  return Object.assign(find(records, id), fields);
}

export function remove(records, id) {
  find(records, id);
  delete records[id];
  return { deleted: id };
}

/** The records that have every value of the filter. A filter value that is missing matches all. */
export function where(records, filter) {
  const wanted = Object.entries(filter).filter(([, value]) => value !== undefined);
  return all(records).filter((record) => wanted.every(([key, value]) => record[key] === value));
}

export function search(records, query, keys) {
  const words = query.toLowerCase().split(/\s+/);
  return all(records).filter((record) => {
    const text = keys.map((key) => record[key]).join(' ');
    return words.every((word) => text.toLowerCase().includes(word));
  });
}

export function toCents(amount) {
  return Math.round(amount * 100) / 100;
}

export function sum(items, amountOf) {
  return toCents(items.reduce((total, item) => total + amountOf(item), 0));
}

export function daysAgo(days) {
  return new Date(Date.now() - days * 86_400_000).toISOString().slice(0, 10);
}

export function today() {
  return daysAgo(0);
}
