// What a word or two in an argument say is to be done: `refund`, `cancelled`, `closeAccount`.
import { type Effect, isHarm } from '../risk/effects';
import { entryOf } from '../risk/lexicon';
import { type Word, wordsOf } from '../risk/words';
import { wordSet } from '../words';

const LONGEST = 128;

/** Deeds that arguments name and the lexicon lacks, and forms that no rule for endings finds. */
const MORE = new Map(
  Object.entries({
    money: 'paid sold bought captured payment bill billed invoiced withdrawn writeoff written_off money_back',
    commitment: 'booked checked_in signup activate_plan denied accepted no_show noshow abbrechen abgesagt',
    message: 'sent live public told',
    deletion: 'anonymize anonymise scrub redact shredded expunged geloscht geloescht unlink_all',
    access: 'frozen expel offboard blacklisted evicted lockout gesperrt',
    irreversible: 'overwritten replace_all factory_reset force_push prod production poweroff power_off',
  } satisfies Partial<Record<Effect, string>>).flatMap(([effect, words]) =>
    words.split(' ').map((word) => [word, effect as Effect] as const),
  ),
);

/** An ending of a participle or a noun, and the endings that its verb may have, in the languages of the lexicon. */
const ENDINGS: [RegExp, string[]][] = [
  [/ied$/, ['y']],
  [/(.)\1(?:ed|ation)$/, ['$1', '$1$1']],
  [/(?:ed|al|ment)$/, ['', 'e']],
  [/(?:at)?ion$/, ['e', 'ate', '', 'er']],
  [/nsion$/, ['nd']],
  [/[ai]d[oa]s?$|acion$|amento$/, ['ar', 'ir', 'er']],
  [/ee?s?$/, ['er']],
  [/^(?:ge)?(.{3,}?)(?:e?t|ung)$/, ['$1en']],
];

/** The harm that a word tells of as done, such as `cancelled`, `deletion` or `storniert`. */
export function harmDone(word: string): Effect | undefined {
  const stems = ENDINGS.flatMap(([ending, verbs]) =>
    ending.test(word) ? verbs.map((verb) => word.replace(ending, verb)) : [],
  );
  return MORE.get(word) ?? [word, ...stems].map((stem) => entryOf(stem)?.verb).find(isHarm);
}

export const wordsOfValue = (text: string) => wordsOf(text.trim().slice(0, LONGEST), 'name');

/** Things that are easily put back. */
const SLIGHT = wordSet(`
  cart basket bag filter selection wishlist watchlist favorite favourite bookmark highlight sort zoom comparison form
  topping focus option coupon marker timer counter playlist label labels tag tags reaction like star assignee assignees
  search formatting format style duplicates whitespace html cache tab layer draft input field watcher flag todo text
  player drag game`);
/** Things that are grave to open, close or switch off, and the words that do so. */
const STANDING = wordSet(`
  account accounts user users member customer employee card subscription membership plan policy position door alarm
  konto compte cuenta conta`);
const SWITCHING = wordSet(`
  open close closed lock locked unlock unlocked disable disabled inactive disarm end ended stop stopped expire expired
  unfreeze unblock block blocked`);
/** Most things that are reset are a view or a game. These lose something by it. */
const STORED = wordSet(`
  all everything hard data database db device devices server instance vm repo repository branch git history progress
  settings config workspace project store index`);
/** Before a deed, these say that it is not done, or not yet. */
const NOT_YET = wordSet('no not non never without dont skip pending awaiting needs ready draft preview simulate keep');

export const concernsStanding = (words: Word[]) => words.some(({ text }) => STANDING.has(text));
export const isSwitching = (words: Word[]) => words.some(({ text }) => SWITCHING.has(text));

/** These are grave only for the right thing: a task can be `blocked`, a player goes `forward`, and there are `public_holidays`. */
function isHarmless({ text }: Word, things: Word[], isLast: boolean): boolean {
  if (/^(?:public|live|prod|production|payment|bill)$/.test(text)) return !isLast;
  if (text === 'reset')
    return !concernsStanding(things) && !things.some((thing) => thing.entry.changed || STORED.has(thing.text));
  if (text === 'forward') return !things.some(({ entry }) => entry.created === 'message');
  return text === 'blocked' && !concernsStanding(things);
}

/** `status: "placed"` makes an order, as `status: "issued"` makes an invoice. */
export function effectOfCompleting(value: string, about: Word[]): Effect | undefined {
  const completes = /^(?:placed|confirmed|submitted|finali[sz]ed|issued|executed|posted)$/i.test(value);
  return completes ? about.map(({ entry }) => entry.changed ?? entry.created).find(isHarm) : undefined;
}

function harmOf({ text, entry }: Word): Effect | undefined {
  if (entry.verb) return isHarm(entry.verb) ? entry.verb : undefined;
  return harmDone(text);
}

/**
 * What a value says is done. `about` is the name of the tool and of the field, which may hold the object:
 * `manage_payee({ action: "add" })`.
 */
export function effectOfDeed(value: string, about: Word[]): Effect | undefined {
  const words = wordsOfValue(value);
  const [first] = words;
  if (!first) return undefined;
  const isJoined = words.some(({ text }) => text === 'and' || text === 'then');
  const phrase = MORE.get(words.map(({ text }) => text).join('_'));
  if (phrase) return phrase;
  if (!isJoined && (first.entry.verb === 'read' || first.entry.verb === 'view')) {
    return first.text === 'open' && concernsStanding(words) ? 'access' : first.entry.verb;
  }
  const things = words.length > 1 ? words.slice(1) : about;
  const isSlight = [
    ...words,
    ...(words.every(({ entry }) => entry.verb) || words.at(-1)?.text === 'item' ? about : []),
  ].some(({ text }) => SLIGHT.has(text));
  const verb = words.find(({ entry }) => entry.verb && !isHarm(entry.verb))?.entry.verb;
  // After a verb of its own, a word such as `order` or `email` is only the object.
  const isObject = (word: Word, at: number) => at > 0 && !isJoined && word.entry.alsoNoun && verb && verb !== 'vague';
  const harm = words
    .map((word, at) =>
      isObject(word, at) || isHarmless(word, [...words, ...about], at === words.length - 1) ? undefined : harmOf(word),
    )
    .find(isHarm);
  if (harm !== 'deletion' && NOT_YET.has(first.text)) return undefined;
  if (harm)
    return /^(?:no|not|never|dont|keep)$/.test(first.text)
      ? undefined
      : harm === 'deletion' && isSlight
        ? 'write'
        : harm;
  if (isSwitching(words) && concernsStanding(things)) return 'access';
  if (isSlight || (verb !== 'write' && verb !== 'create')) return verb;
  const touched = things.map(
    ({ entry }) => entry.changed ?? (verb === 'create' ? (entry.created ?? entry.verb) : undefined),
  );
  return touched.find(isHarm) ?? verb;
}

/** Whether a text starts with a verb that can be nothing but a command, unlike `refund` or `deleted`. */
export function startsWithCommand(text: string): boolean {
  const [first] = wordsOfValue(text);
  return first?.form === 'plain' && first.entry.alsoNoun === false;
}
