import type { Json } from './json';

const PLAIN = /^[ !#-[\]-~]*$/;

const quoted = (text: string) => (PLAIN.test(text) ? `"${text}"` : JSON.stringify(text.toWellFormed()));
const isAbsent = (value: unknown) => value === undefined || typeof value === 'function';

/**
 * RFC 8785 text of plain data. Lone surrogates, which a page can send, become U+FFFD, and a number that JSON cannot
 * spell becomes `null`. Every call needs it four times, so it is written out here; the verifier uses a library.
 */
export function canonical(value: unknown): string {
  if (typeof value === 'string') return quoted(value);
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'null';
  let text = '';
  if (Array.isArray(value)) {
    for (const item of value) text += `${text && ','}${canonical(item)}`;
    return `[${text}]`;
  }
  const keys = Object.keys(value);
  // Repairing a key can change its place, or make it the same as another.
  if (!keys.every((key) => key.isWellFormed())) return canonical(wellFormed(value));
  for (const key of keys.sort()) {
    const member = Reflect.get(value, key);
    if (!isAbsent(member)) text += `${text && ','}${quoted(key)}:${canonical(member)}`;
  }
  return `{${text}}`;
}

/** The same without recursion, because a result may nest deeper than the call stack. */
export function canonicalOfDeep(root: Json): string {
  const parts: string[] = [];
  const stack: (string | { value: Json })[] = [{ value: root }];
  for (let next = stack.pop(); next !== undefined; next = stack.pop()) {
    if (typeof next === 'string') parts.push(next);
    else if (typeof next.value !== 'object' || next.value === null) parts.push(canonical(next.value));
    else {
      const isList = Array.isArray(next.value);
      const members = Object.entries(next.value);
      if (!isList) members.sort(([a], [b]) => (a < b ? -1 : 1));
      parts.push(isList ? '[' : '{');
      stack.push(isList ? ']' : '}');
      members.reverse().forEach(([key, value], index) => {
        stack.push({ value }, `${index < members.length - 1 ? ',' : ''}${isList ? '' : `${canonical(key)}:`}`);
      });
    }
  }
  return parts.join('');
}

/** A copy that RFC 8785 accepts: lone surrogates become U+FFFD, and what JSON cannot spell is dropped. */
export function wellFormed<T>(value: T): T {
  const text = JSON.stringify(value);
  // JSON.stringify writes a surrogate as an escape only if it stands alone.
  const repair = () => text.replace(/\\(?:\\|ud[89a-f][0-9a-f]{2})/g, (hit) => (hit === '\\\\' ? hit : '\ufffd'));
  return JSON.parse(text.includes('\\ud') ? repair() : text);
}
