// Which of a tab's reads bear on a call.
import { forEachLeaf, type Json } from '../../protocol/json';
import type { BasisRead } from '../../protocol/stakes';
import { wordSet, wordsIn } from '../words';
import { readFactsOf } from './read-facts';

export type RecentRead = Pick<BasisRead, 'tool' | 'input' | 'result' | 'at' | 'isOutdated'>;

const MOST_READS = 3;

const ID_WORDS = wordSet('id ids uuid number no ref reference code sku slug key handle iban email');
const DATE = /^\d{4}-\d\d(-\d\d)?([T ]|$)|^\d\d?:\d\d/;
/** These say who buys, how, and where it goes. They name nothing that is bought. */
const OF_THE_BUYER = wordSet(
  'email mail phone tel mobile postal postcode zip address card payment coupon promo shipping',
);
const CARTS = wordSet('cart basket bag trolley checkout warenkorb panier carrito cesta carrinho sacola');
const SUMMARIES = wordSet('order booking reservation quote summary total totals selection itinerary draft');
const BUYING = wordSet(
  'checkout check pay purchase buy place book reserve complete confirm submit finalize bestellen commander comprar',
);

const has = (name: string, set: Set<string>) => wordsIn(name).some((word) => set.has(word));

/** A value names something if its field says so, or if it looks the part: letters with digits, or an address. */
function isIdentifier(value: string | number, key: string): boolean {
  const text = String(value);
  if (!text || text.length > 128 || DATE.test(text)) return false;
  if (ID_WORDS.has(wordsIn(key).at(-1) ?? '')) return true;
  return (
    typeof value === 'string' &&
    text.length >= 3 &&
    !/\s/.test(text) &&
    (/@/.test(text) || (/\d/.test(text) && /\p{L}|^\d{4,}$/u.test(text)))
  );
}

function identifiersOf(value: Json, isWanted = (_path: string) => true): Set<string> {
  const found = new Set<string>();
  forEachLeaf(value, (leaf, path, key) => {
    if (!isWanted(path)) return;
    if ((typeof leaf === 'string' || typeof leaf === 'number') && isIdentifier(leaf, key)) found.add(String(leaf));
    // Many tools answer in prose, or with JSON inside a text.
    else if (typeof leaf === 'string')
      for (const word of leaf.split(/[^\p{L}\d@._-]+|\.(?=\s|$)/u)) if (isIdentifier(word, '')) found.add(word);
  });
  return found;
}

/** The identifiers of the things that a call acts on. */
export const recordsIn = (input: Json) => [...identifiersOf(input, (path) => !has(path, OF_THE_BUYER))];

export const isBuying = (tool: string) => has(tool, BUYING) || wordsIn(tool).join(' ') === 'create order';
export const isCart = (tool: string) => has(tool, CARTS);

function sharing(input: Json, reads: RecentRead[]): (RecentRead & { shared: string[] })[] {
  const wanted = [...identifiersOf(input)];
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

/** The latest read of what a call such as `checkout` commits to without naming it. */
function summaryFor(tool: string, input: Json, reads: RecentRead[]): RecentRead | undefined {
  if (recordsIn(input).length) return isBuying(tool) ? reads.findLast((read) => isCart(read.tool)) : undefined;
  const sharesWord = (read: RecentRead) => has(read.tool, new Set(wordsIn(tool).slice(1)));
  const sumsUp = (read: RecentRead) => readFactsOf(read.result, []).some(({ isTotal }) => isTotal);
  const related = reads.filter((read) => isBuying(tool) || sharesWord(read));
  const isOfOneThing = (read: RecentRead) => has(read.tool, SUMMARIES) && !recordsIn(read.input).length;
  return related.findLast((read) => isCart(read.tool) || sumsUp(read)) ?? related.findLast(isOfOneThing);
}

export function basisRead(read: RecentRead, bearing: BasisRead['bearing'], shared: string[] = []): BasisRead {
  const { tool, input, result, at, isOutdated } = read;
  const facts = bearing === 'last' ? [] : readFactsOf(result, shared);
  return { tool, input, result, at, isOutdated, bearing, shared, facts, repeatable: false };
}

/** The cart or booking first; then the reads that asked for the very thing that the call names; then the newest that mention it. */
export function basisOf(tool: string, input: Json, reads: RecentRead[]): BasisRead[] {
  const summary = summaryFor(tool, input, reads);
  const others = reads.filter((read) => read !== summary);
  const basis = [
    ...(summary ? [basisRead(summary, 'summary')] : []),
    ...sharing(input, others).map((read) => basisRead(read, 'record', read.shared)),
  ];
  const last = reads.at(-1);
  return basis.length || !last || recordsIn(input).length ? basis : [basisRead(last, 'last')];
}
