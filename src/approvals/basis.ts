import { forEachLeaf, type Json } from '../protocol/json';
import type { BasisRead } from '../protocol/preview';

export type RecentRead = Pick<BasisRead, 'tool' | 'input' | 'result' | 'at'>;

const MOST_READS = 3;

export const snakeCased = (key: string) => key.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase();
const ID_KEY = /(^|[_-])(id|ids|uuid|number|no|ref|reference|code|sku|slug|key|handle|iban|email)$/;
const DATE = /^\d{4}-\d\d(-\d\d)?([T ]|$)|^\d\d?:\d\d/;

/** A value names something if its field says so, or if it looks the part: letters with digits, or an address. */
function isIdentifier(value: string | number, key: string): boolean {
  const text = String(value);
  if (!text || text.length > 128 || DATE.test(text)) return false;
  if (ID_KEY.test(snakeCased(key))) return true;
  return (
    typeof value === 'string' &&
    text.length >= 3 &&
    !/\s/.test(text) &&
    (/@/.test(text) || (/\d/.test(text) && /\p{L}|^\d{4,}$/u.test(text)))
  );
}

function identifiersOf(value: Json): Set<string> {
  const found = new Set<string>();
  forEachLeaf(value, (leaf, _path, key) => {
    if ((typeof leaf === 'string' || typeof leaf === 'number') && isIdentifier(leaf, key)) found.add(String(leaf));
    // Many tools answer in prose, or with JSON inside a text.
    else if (typeof leaf === 'string')
      for (const word of leaf.split(/[^\p{L}\d@._-]+|\.(?=\s|$)/u)) if (isIdentifier(word, '')) found.add(word);
  });
  return found;
}

/** The reads that share an identifier with a call: first those that asked for that very thing, then the newest. */
export function basisOf(input: Json, reads: RecentRead[]): (RecentRead & { shared: string[] })[] {
  const wanted = [...identifiersOf(input)];
  // A call like `complete_booking({})` names nothing. The read just before it is then the best clue there is.
  if (!wanted.length) return reads.slice(-1).map((read) => ({ ...read, shared: [] }));
  const scored = reads.map((read) => {
    const asked = identifiersOf(read.input);
    const seen = identifiersOf(read.result);
    const shared = wanted.filter((id) => asked.has(id) || seen.has(id));
    return { read: { ...read, shared }, isAsked: shared.some((id) => asked.has(id)) };
  });
  return scored
    .filter(({ read }) => read.shared.length)
    .sort((a, b) => Number(b.isAsked) - Number(a.isAsked) || b.read.at - a.read.at)
    .slice(0, MOST_READS)
    .map(({ read }) => read);
}
