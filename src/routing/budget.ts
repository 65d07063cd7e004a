import { byteLength } from '../protocol/limits';

/** An answer stays under 4 kB with 400 bytes left for the members that the worker adds. */
export const ANSWER_BYTES = 3600;
/** Of those, what the list of domains and the listing of one domain may take. The rest is for `next`. */
export const DOMAINS_BYTES = 1200;
export const LISTING_BYTES = 2050;

export function jsonBytes(value: unknown): number {
  return byteLength(JSON.stringify(value));
}

/** The most that a tool takes in a listing, with its comma. */
export function listedBytes({ name }: { name: string }): number {
  return jsonBytes({ name, risk: 'CONSEQUENTIAL' }) + 1;
}

/** Cuts text to take at most `bytes` inside a JSON string. */
export function clip(text: string, bytes: number): string {
  const size = (part: string) => jsonBytes(part) - 2;
  if (size(text) <= bytes) return text;
  let kept = text.slice(0, Math.max(0, bytes - size('…')));
  // A character takes at most six bytes, so this never cuts more than it must.
  while (kept && size(`${kept}…`) > bytes) kept = kept.slice(0, -Math.ceil((size(`${kept}…`) - bytes) / 6));
  return `${kept.replace(/\p{Cs}$/u, '').trimEnd()}…`;
}
