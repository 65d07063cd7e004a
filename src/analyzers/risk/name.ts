import { actionOf } from './action';
import { gravest, isHarm, type Reading } from './effects';
import { is, type Word, wordsOf } from './words';

/** The ways in which a name can be read, the likeliest first. `refund_status` has two. */
export type NameReadings = { likely?: Reading; possible?: Reading };

const LONGEST_NAME = 256;

const isVerb = (word: Word) =>
  word.entry.verb !== undefined && word.form !== 'ing' && (word.form === 'plain' || !word.entry.alsoNoun);
const isFirm = (word: Word) => isVerb(word) && !word.entry.alsoNoun;
const reads = (word: Word | undefined) => word?.entry.verb === 'read';

function clausesOf(words: Word[]): Word[][] {
  const clauses: Word[][] = [[]];
  for (const [at, word] of words.entries()) {
    const next = words[at + 1];
    // In `get_orders_and_refund` the last word is a verb, but in `get_shipping_and_return_policy` it is not.
    const startsClause =
      next &&
      (word.text >= '\u3040' ||
        (isVerb(next) && (isFirm(next) || (word.text !== 'with' && !is(words.at(-1), 'facts')))));
    if (is(word, 'joiner') && startsClause) clauses.push([]);
    else clauses.at(-1)?.push(word);
  }
  return clauses;
}

function readClause(clause: Word[], all: Word[]): NameReadings {
  const verbs = clause.filter(isVerb);
  const act = (verb: Word | undefined) =>
    verb &&
    actionOf(
      verb,
      (clause.length > 1 ? clause : all).filter((word) => word !== verb),
    );
  const [first] = verbs;
  const last = clause.at(-1);
  const facts = last && is(last, 'facts') ? { effect: 'read' as const, words: last.text } : undefined;
  if (!first) return { possible: facts };
  // Japanese puts its verb last.
  if (verbs.some(({ entry }) => entry.language === 'ja') && last && isVerb(last)) return { likely: act(last) };
  const firm = verbs.find(isFirm);
  const later = gravest(verbs.filter((verb) => verb !== first && isFirm(verb)).map(act));
  if (reads(first)) {
    if (!later || later.effect === 'read') {
      // `list_share` and `export_transfer` may well be noun, then verb.
      const closing = first.entry.alsoNoun && last && last !== first && isVerb(last) ? act(last) : undefined;
      return { likely: act(first), possible: closing };
    }
    return first === firm && !isHarm(later.effect)
      ? { likely: act(first), possible: later }
      : { likely: later, possible: act(first) };
  }
  if (first === firm)
    return {
      likely: gravest([act(first), later, ...(first.entry.verb === 'vague' ? verbs.map(act) : [])]),
      possible: first.entry.verb === 'vague' ? act(verbs.find(reads)) : undefined,
    };
  // The first verb may be a noun, as in `order_get`, `order_update` or `order_status`.
  if (firm)
    return reads(firm) && later?.effect === 'read'
      ? { likely: later, possible: act(first) }
      : { likely: gravest([later, verbs.length > 2 ? act(verbs.at(-1)) : undefined]), possible: act(first) };
  const reading = act(verbs.find(reads)) ?? facts;
  const acting = gravest([
    act(first),
    last && isVerb(last) ? act(last) : undefined,
    ...(first.entry.verb === 'vague' ? verbs.map(act) : []),
  ]);
  return { likely: acting, possible: reading };
}

/** Reads a name, a title, a label or the value of an argument, in any naming style. */
export function readName(name: string): NameReadings {
  const words = wordsOf(name.slice(0, LONGEST_NAME), 'name');
  const readings = clausesOf(words).map((clause) => readClause(clause, words));
  const [only] = readings;
  return readings.length === 1 && only ? only : { likely: gravest(readings.map(({ likely }) => likely)) };
}
