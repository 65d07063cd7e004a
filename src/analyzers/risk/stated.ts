import { matchesOf } from '../finding';
import type { DescriptionReadings } from './description';
import type { Reading } from './effects';
import { is, verbOf, type Word, wordsOf } from './words';

/*
 * Consequences that a description states without a verb for them.
 */

const FIGURE = String.raw`\d[\d.,]{0,12}`;
const UNIT = 'usd|eur|gbp|chf|dollars?|euros?|pounds?|cents?|gems?|coins?|credits?|miles';
const PRICE = String.raw`(?:(?:[$€£¥₹]|(?:usd|eur|gbp|chf) ) ?${FIGURE}|${FIGURE} ?(?:[$€£円元]|(?:${UNIT})\b))`;
const COSTS = new RegExp(
  [
    String.raw`\b(?:(?:fee|charge|cost|price|penalty) (?:of|is)|costs?|(?:renews?|billed|charged|priced) at|for(?! \S{1,13} miles)|kostet|für|co[uû]te|pour|cuesta|custa|por) (?:an? |only |just )?${PRICE}`,
    String.raw`(?<![\d.,])${PRICE} ?(?:(?:\w{1,20} )?(?:fee|charge|penalty)\b|(?:a |per |each |/ ?)(?:month|mo|year|week|day|night|hour)\b)`,
    String.raw`\b(?:fees?|charges?|penalty) (?:may |will )?appl(?:y|ies)\b|\b(?:for|incurs?) an? (?:\w{1,20} )?(?:fee|charge)\b`,
    String.raw`\b(?:kosten|gebühren)pflichtig`,
  ].join('|'),
  'gi',
);
const DISCLOSES = /\b(?:to|with) (?:an? |any |the )?(?:third[- ]part(?:y|ies)|(?:external|outside) part(?:y|ies))\b/gi;
const DENIED = /\b(?:no|not|never|nothing|without|nicht|e\.g|example)\b[^.;]*$|n['’]t\b[^.;]*$/i;
const LONGEST_DENIAL = 40;

function states(pattern: RegExp, text: string): boolean {
  return matchesOf(pattern, text).some(
    ({ index }) => !DENIED.test(text.slice(Math.max(0, index - LONGEST_DENIAL), index)),
  );
}

/** An export is a read only while it goes to the caller. */
export function exportedAway({ lead, opening }: DescriptionReadings): Reading | undefined {
  return is(verbOf(lead), 'fetches') && states(DISCLOSES, opening) ? { effect: 'message', words: '' } : undefined;
}

/** A price or a disclosure, for a tool that does more than read. What goes into a cart is not yet paid for. */
export function statedHarm(name: string, description: string, { opening }: DescriptionReadings): Reading | undefined {
  if (states(DISCLOSES, description)) return { effect: 'message', words: '' };
  if (!states(COSTS, description)) return undefined;
  const words = [...wordsOf(name, 'name'), ...wordsOf(opening, 'prose')];
  return words.some((word) => is(word, 'scratch') || is(word, 'draft')) ? undefined : { effect: 'money', words: '' };
}

const endsPhrase = (word: Word | undefined) => !word || is(word, 'preposition') || is(word, 'joiner');
const conceals = (word: Word) =>
  is(word, 'negation') || /^(?:masked|redacted|hashed|truncated|excluding|except)$/.test(word.text);

/** A reading tool whose object is a credential: "Shows the PIN", but not "Shows the password rules". */
export function shownCredential({ lead, opening }: DescriptionReadings): Reading | undefined {
  if (lead?.effect !== 'read' || /^(?:check|valid|search|list|count|analy[sz]|detect)/.test(lead.words))
    return undefined;
  const words = wordsOf(opening, 'prose');
  if (words.some(conceals)) return undefined;
  const end = words.findIndex(
    (word) => word.text !== ',' && (is(word, 'preposition') || is(word, 'subclause') || word.text === 'with'),
  );
  const isCredential = (word: Word) => is(word, 'guarded') || (word.text === 'pin' && opening.includes('PIN'));
  const shown = words
    .slice(0, end < 0 ? undefined : end)
    .find((word, at) => word.form === 'plain' && isCredential(word) && endsPhrase(words[at + 1]));
  const isOpened =
    /\b(?:plain ?text|clear ?text|decrypted)\b/i.test(opening) && words.some(({ entry }) => entry.changed === 'access');
  return shown || isOpened ? { effect: 'access', words: shown?.text.replace('_', ' ') ?? '' } : undefined;
}
