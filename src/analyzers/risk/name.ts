import { actionOf } from './action';
import { gravest, isHarm, type Reading } from './effects';
import { is, type Word, wordsOf } from './words';

/** The ways in which a name can be read. `refund_status` has two, and its description chooses between them. */
export type NameReadings = { likely?: Reading; possible?: Reading };

const LONGEST_NAME = 256;

const isVerb = (word: Word, at = 1) =>
  word.entry.verb !== undefined &&
  (word.form === 'plain' || (word.form === 's' && !word.entry.alsoNoun && (at === 0 || isHarm(word.entry.verb))));
const isFirm = (word: Word) => !word.entry.alsoNoun;
/** More often a thing than a deed, like `issue`, or like `active`, which is a verb only in French. */
const isThing = (word: Word) => is(word, 'things') || (word.entry.language !== 'en' && !isHarm(word.entry.verb));
const reads = (word: Word) => word.entry.verb === 'read';
const reading = (word: Word): Reading => ({ effect: 'read', words: word.text });

function clausesOf(words: Word[]): Word[][] {
  const clauses: Word[][] = [[]];
  for (const [at, word] of words.entries()) {
    const next = words[at + 1];
    // In `get_order_and_refund` the last word is a verb, but in `get_shipping_and_return_policy` it is not.
    const mayBeVerb = word.text !== 'with' && !is(words.at(-1), 'facts');
    const verbFollows = next && (word.text >= '\u3040' || (isVerb(next, 0) && (isFirm(next) || mayBeVerb)));
    if (is(word, 'joiner') && verbFollows) clauses.push([]);
    else clauses.at(-1)?.push(word);
  }
  return clauses;
}

type Clause = { first: Word; last: Word; verbs: Word[]; act: (verb: Word) => Reading };

/** `get_refund`, `list_delete`, `search_share`. */
function afterReadingVerb({ first, last, verbs, act }: Clause): NameReadings {
  const later = gravest(verbs.slice(1).filter(isFirm).map(act));
  if (later && later.effect !== 'read') {
    const isLikelyRead = isFirm(first) && !isHarm(later.effect) && !(isVerb(last) && isFirm(last));
    return isLikelyRead ? { likely: act(first), possible: later } : { likely: later, possible: act(first) };
  }
  if (is(last, 'guarded') && last.form === 'plain' && !/^(?:check|valid|search|list)/.test(first.text)) {
    return { likely: { effect: 'access', words: last.text.replace('_', ' ') } };
  }
  return { likely: act(first), possible: !isFirm(first) && isVerb(last) ? act(last) : undefined };
}

/** `order_pizza`, `order_update`, `order_get`, `order_status`: the first verb may be a noun. */
function afterNounOrVerb({ first, last, verbs, act }: Clause): NameReadings {
  const firm = gravest(verbs.filter(isFirm).map(act));
  const isNoun = isThing(first) || isHarm(first.entry.verb);
  // The last word is the verb in `file_share`, but only the object in `set_sort_order`.
  const isFiled = is(first, 'files') && last.entry.created === 'message';
  const closing = isVerb(last) && !isFiled && (isNoun || !last.entry.created) ? act(last) : undefined;
  if (firm?.effect === 'read') {
    return isNoun ? { likely: firm, possible: act(first) } : { likely: act(first), possible: firm };
  }
  if (firm) return { likely: gravest([firm, isThing(first) ? undefined : act(first), closing]) };
  const acting = gravest([act(first), closing]);
  const isRecord =
    is(last, 'records') && (isThing(first) || /^(?:money|commitment|access)$/.test(first.entry.verb ?? ''));
  if (isRecord) return { likely: reading(last), possible: acting };
  const noun = verbs.find(reads) ?? (is(last, 'facts') || (isThing(first) && !closing) ? last : undefined);
  return { likely: acting, possible: noun && { effect: 'read', words: '' } };
}

function readClause(words: Word[], name: Word[]): NameReadings {
  const verbs = words.filter(isVerb);
  const [first, last] = [verbs[0], words.at(-1)];
  if (!first || !last) return { possible: last && is(last, 'facts') ? reading(last) : undefined };
  // A bare verb shares its object with the other clauses, as in `create_or_update_payee`.
  const act = (verb: Word) =>
    actionOf(
      verb,
      (words.length > 1 ? words : name).filter(
        (word) => word !== verb && (words.length > 1 || !isVerb(word) || word.entry.changed || word.entry.created),
      ),
    );
  // Japanese puts its verb last.
  if (verbs.some(({ entry }) => entry.language === 'ja') && isVerb(last)) return { likely: act(last) };
  const clause = { first, last, verbs, act };
  if (reads(first)) return afterReadingVerb(clause);
  if (first.entry.verb === 'vague') {
    // What follows is the object in `manage_order` and `track_share`, but the deed in `do_share`.
    const isObject = ({ entry }: Word) => is(first, 'examines') || entry.changed || entry.created;
    const acts = verbs.filter((verb) => verb === first || isFirm(verb) || !isObject(verb)).map(act);
    const noun = verbs.find(reads) ?? (is(last, 'facts') ? last : undefined);
    return { likely: gravest(acts), possible: noun && reading(noun) };
  }
  return isFirm(first) ? { likely: gravest(verbs.filter(isFirm).map(act)) } : afterNounOrVerb(clause);
}

/** Reads a name, a title, a label or the value of an argument, in any naming style. */
export function readName(name: string): NameReadings {
  const words = wordsOf(name.slice(0, LONGEST_NAME), 'name');
  const readings = clausesOf(words).map((clause) => readClause(clause, words));
  const [only] = readings;
  return readings.length === 1 && only ? only : { likely: gravest(readings.map(({ likely }) => likely)) };
}
