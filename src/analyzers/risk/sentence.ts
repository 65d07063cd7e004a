import { actionOf } from './action';
import { isHarm, type Reading } from './effects';
import { readName } from './name';
import { is, type Word, wordsOf } from './words';

const MOST_OBJECTS = 5;
const UNSPACED = /[\u3040-\u9fff]/;

const isFiller = (word: Word) => is(word, 'filler') || (word.entry.verb === undefined && word.text.endsWith('ly'));

function actionAt(words: Word[], at: number): Reading | undefined {
  const verb = words[at];
  if (!verb?.entry.verb || is(words[at + 1], 'negation')) return undefined;
  // "Returns" is how a description speaks of its result, whatever the word means in a name.
  if (is(verb, 'yields') && (verb.form === 's' || verb.text === 'return')) {
    const paysBack =
      words.slice(at + 1, at + 3).some(({ text }) => text === 'money' || text === 'funds') &&
      words.some(({ text }) => text === 'to');
    return { effect: paysBack ? 'money' : 'read', words: verb.text };
  }
  const following = words.slice(at + 1, at + 1 + MOST_OBJECTS * 2);
  const end = following.findIndex(
    (word, next) =>
      is(word, 'preposition') ||
      (is(word, 'joiner') && next > 0 && following[next + 1]?.form === 's' && following[next + 1]?.entry.verb),
  );
  const objects = following.slice(0, end < 0 ? MOST_OBJECTS : end);
  // "Add an item to the cart" is mild for where the item goes. "Delete the files in the selection" is not.
  const place = /^(?:to|from|into)$/.test(following[end]?.text ?? '') ? following.slice(end, end + 5) : [];
  return actionOf(verb, [...objects, ...place.filter((word) => is(word, 'scratch') || is(word, 'draft'))]);
}

/** Tells the verb in "and books it" from the noun in "and books by this author". */
function isUsedAsVerb(verb: Word, next: Word | undefined): boolean {
  return !verb.entry.alsoNoun || is(next, 'article') || (isHarm(verb.entry.verb) && is(next, 'sum'));
}

/** Verbs joined to the first, as in "finds the flight and books it" or "submits the form to pay the bill". */
function joinedActions(words: Word[], lead: number): Reading[] {
  const { form, entry } = words[lead] ?? {};
  const looks =
    entry?.verb === 'read' || entry?.verb === 'view' || is(words[lead], 'yields') || is(words[lead], 'examines');
  const actions: Reading[] = [];
  // In "List create, update and delete events" the verbs are what is listed.
  if (looks && words[lead + 1]?.entry.verb && !words[lead + 1]?.entry.alsoNoun) return actions;
  for (const [at, word] of words.entries()) {
    if (at <= lead) continue;
    // What follows tells what the agent may do next, or describes the result.
    if (is(word, 'negation') || is(word, 'subclause')) break;
    const isPurpose = word.text === 'to' && words[at + 1]?.entry.verb !== undefined;
    if (isPurpose && looks) break;
    if (!isPurpose && word.text !== ',' && (!is(word, 'joiner') || /^(?:with|after)$/.test(word.text))) continue;
    const next = at + (/^(?:then|also|lo)$|ly$/.test(words[at + 1]?.text ?? '') && !words[at + 1]?.entry.verb ? 2 : 1);
    const verb = words[next];
    if (!verb || (looks && verb.capital) || (!isPurpose && verb.form !== form && verb.form !== 's')) continue;
    const isVerb = next > at + 1 || isUsedAsVerb(verb, words[next + 1]);
    const action = isVerb && !is(verb, 'takes') ? actionAt(words, next) : undefined;
    if (action) actions.push(action);
  }
  return actions;
}

function leadOf(words: Word[]): number {
  const lead = words.findIndex((word) => !isFiller(word));
  // In "Enable two-factor login" or "Call a taxi" the filler was the verb itself.
  return words[lead]?.entry.verb || !words[0]?.entry.verb || /^(?:use|help)$/.test(words[0].text) ? lead : 0;
}

/** A German verb may leave its prefix at the end of the sentence: "hebt Geld ab". */
function separatedAction(words: Word[], lead: number): Reading | undefined {
  const [verb, last] = [words[lead], words.at(-1)];
  if (!verb || !last || last.text.length > 7) return undefined;
  const [whole] = wordsOf(last.text + verb.text, 'prose');
  if (whole?.entry.language === 'de') return actionOf(whole, words.slice(lead + 1));
  // A prefix can give a reading verb any meaning.
  const isChanged = verb.entry.language === 'de' && verb.entry.verb === 'read' && is(last, 'particle');
  return isChanged ? actionOf({ ...verb, entry: { ...verb.entry, verb: 'write' } }, words.slice(lead + 1)) : undefined;
}

/** Before a French article, a word that English has too is the French verb: "retire un article". */
function frenchAction(words: Word[], lead: number): Reading | undefined {
  const [verb, next] = [words[lead], words[lead + 1]];
  if (verb?.entry.language !== 'en' || next?.entry.language !== 'fr' || !is(next, 'article')) return undefined;
  const [french] = wordsOf(`${verb.text}r`, 'prose');
  return french?.entry.language === 'fr' ? actionAt(words.with(lead, french), lead) : undefined;
}

/** The verbs of the sentence that opens a description, its main verb first. */
export function readOpening(sentence: string): Reading[] {
  if (UNSPACED.test(sentence)) return [readName(sentence).likely].filter((reading) => reading !== undefined);
  const words = wordsOf(sentence, 'prose');
  const lead = leadOf(words);
  const [verb, next] = [words[lead], words[lead + 1]];
  // "Order history of the customer" has no verb.
  if (verb?.entry.alsoNoun && verb.form === 'plain' && is(next, 'records')) {
    return [readName(`${verb.text} ${next?.text}`).likely].filter((reading) => reading !== undefined);
  }
  // In "When check-in closes" the seeming verb is the subject.
  const isSubject = lead === 1 && words[0]?.text === 'when' && verb?.entry.alsoNoun && next?.form === 's';
  if (isSubject && !sentence.includes(',')) return [];
  const last = words.at(-1);
  const action = separatedAction(words, lead) ?? frenchAction(words, lead) ?? actionAt(words, lead);
  if (action) return [action, ...joinedActions(words, lead)];
  // German may also end on its infinitive.
  return last?.entry.language === 'de' && !last.entry.alsoNoun ? [actionOf(last, words.slice(0, -1))] : [];
}

/** A later sentence counts if the tool is its subject ("Also sends…", "This will charge…"). Commands are advice. */
export function readLater(sentence: string): Reading[] {
  if (UNSPACED.test(sentence)) return /不|ません/.test(sentence) ? [] : readOpening(sentence);
  const words = wordsOf(sentence, 'prose');
  const lead = words.findIndex((word) => !isFiller(word));
  const verb = words[lead];
  if (!verb || is(verb, 'takes')) return [];
  const isFuture =
    words.slice(0, lead).some(({ text }) => text === 'will') && /^(?:this|it|will)$/.test(words[0]?.text ?? '');
  const isForeign = verb.entry.language !== 'en' && is(words[lead + 1], 'article');
  const isStatement = isFuture || isForeign || (verb.form === 's' && isUsedAsVerb(verb, words[lead + 1]));
  const action = isStatement ? actionAt(words, lead) : undefined;
  return action ? [action, ...joinedActions(words, lead)] : [];
}
