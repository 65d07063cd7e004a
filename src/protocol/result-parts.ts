// Finds what is worth reading in a tool's result. Pure.
import { isObject, type Json, parseJson, valueAt } from './json';

const SEARCHED_LEVELS = 8;

/** Sites often answer with JSON inside a string, or inside MCP's `{ content: [{ text }] }`. */
export function unwrapped(result: Json): Json {
  const isOneText = isObject(result) && Object.keys(result).length === 1 && valueAt(result, '/content/1') === undefined;
  const inner = (isOneText ? valueAt(result, '/content/0/text') : undefined) ?? result;
  const parsed = typeof inner === 'string' ? parseJson(inner) : undefined;
  return typeof parsed === 'object' && parsed !== null ? parsed : inner;
}

function mentions(value: Json, identifiers: string[], levels: number): boolean {
  if (typeof value !== 'object' || value === null) return identifiers.includes(String(value).toLowerCase());
  return levels > 0 && Object.values(value).some((child) => mentions(child, identifiers, levels - 1));
}

/** Leaves out the items of a list that are about something else. It gives `value` itself if there are none. */
export function narrowedTo(value: Json, shared: string[], levels = SEARCHED_LEVELS): Json {
  if (typeof value !== 'object' || value === null || levels === 0) return value;
  if (Array.isArray(value)) {
    const identifiers = shared.map((identifier) => identifier.toLowerCase());
    const about = value.filter((item) => mentions(item, identifiers, levels));
    if (about.length === 0 || about.length === value.length) return value;
    return about.length === 1 ? (about[0] ?? null) : about;
  }
  const entries = Object.entries(value).map(([key, child]): [string, Json] => [
    key,
    narrowedTo(child, shared, levels - 1),
  ]);
  return entries.every(([key, child]) => child === value[key]) ? value : Object.fromEntries(entries);
}
