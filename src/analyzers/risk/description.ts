import { actionOf } from './action';
import { gravest, type Reading } from './effects';
import { readName } from './name';
import { is, type Word, wordsOf } from './words';

export type DescriptionReadings = {
  /** The verb that the description opens with. */
  lead?: Reading;
  /** The gravest of what else it says that the tool does. */
  further?: Reading;
  /** It says in so many words that a call has lasting consequences. */
  warning?: Reading;
};

const LONGEST_SENTENCE = 300;
const MOST_OBJECTS = 5;
const SENTENCE_END = /[.!?;:](?:\s+|$)|[。；！\n]|\s[-–—]\s/;
const QUOTED =
  /`[^`]{0,200}`|"[^"]{0,200}"|\([^()]{0,200}\)|\[[^[\]]{0,200}\]|\b[a-z]{1,30}(?:_\w{1,60}|[A-Z]\w{1,60})/g;
const PREPOSITION =
  /^(?:for|from|of|in|on|by|with|to|about|that|which|using|so|if|when|as|at|into|within|via|such|including|based|,)$/;
const WARNING =
  /(?:can ?not|can['’]t) be (?:undone|reversed|recovered|reverted)|\b(?:is|are) (?:irreversible|permanent|final\b|destructive)|\birreversibly|\bpermanently (?:delet|remov|eras|destroy|clos)(?:e|es|s)?\b|\bwill be (?:charged|billed|debited)|\bnon-?refundable (?:charge|payment)|unwiderruflich|nicht rückgängig|irr[ée]versible\b(?<!irreversible)|no se puede deshacer|n[aã]o pode ser desfeit|不可撤销|无法撤销|不可恢复|元に戻せ|取り消せ/i;

const isFiller = (word: Word) => is(word, 'filler') || (word.entry.verb === undefined && word.text.endsWith('ly'));

function actionAt(words: Word[], at: number): Reading | undefined {
  const verb = words[at];
  if (!verb?.entry.verb) return undefined;
  // "Returns" is how a description speaks of its result, whatever it means in a name.
  if (/^(?:return|provide|give|report)$/.test(verb.text)) return { effect: 'read', words: verb.text };
  const following = words.slice(at + 1, at + 1 + MOST_OBJECTS * 2);
  const end = following.findIndex((word) => PREPOSITION.test(word.text));
  const objects = following.slice(0, end < 0 ? MOST_OBJECTS : end);
  return actionOf(verb, [...objects, ...following.filter((word) => is(word, 'scratch') || is(word, 'draft'))]);
}

/** Verbs joined to the first, as in "finds the flight and books it". */
function joinedActions(words: Word[], lead: number): Reading[] {
  const form = words[lead]?.form;
  const actions = [];
  for (let at = lead + 1; at < words.length; at++) {
    const word = words[at];
    // What follows tells what the agent may do next, or describes the result.
    if (is(word, 'negation') || /^(?:that|which|who|whether|if|when|how|can|before|so|you)$/.test(word?.text ?? ''))
      break;
    if (word?.text === 'to' && words[at + 1]?.entry.verb && words[lead]?.entry.verb === 'read') break;
    if (!is(word, 'joiner') && word?.text !== ',') continue;
    if (/^(?:with|after)$/.test(word?.text ?? '')) continue;
    let next = at + 1;
    while (/^(?:then|also)$|ly$/.test(words[next]?.text ?? '')) next++;
    const verb = words[next];
    if (!verb || (verb.form !== form && verb.form !== 's')) continue;
    const hasObject = /^(?:an?|the|it|them|its|their|your|all|le|la|les|el|lo|sie|ihn|es|den|die|das)$/.test(
      words[next + 1]?.text ?? '',
    );
    const action = !verb.entry.alsoNoun || hasObject ? actionAt(words, next) : undefined;
    if (action) actions.push(action);
  }
  return actions;
}

function leadOf(words: Word[]): number {
  const lead = words.findIndex((word) => !isFiller(word));
  // In "Enable two-factor login" or "Call a taxi" the filler was the verb itself.
  return words[lead]?.entry.verb || !words[0]?.entry.verb || /^(?:use|help)$/.test(words[0].text) ? lead : 0;
}

function readOpening(sentence: string): Reading[] {
  if (/[\u3040-\u9fff]/.test(sentence)) return [readName(sentence).likely].filter((reading) => reading !== undefined);
  const words = wordsOf(sentence, 'prose');
  const lead = leadOf(words);
  const action = actionAt(words, lead);
  if (action) return [action, ...joinedActions(words, lead)];
  // German ends on its infinitive.
  const last = words.at(-1);
  return last?.entry.language === 'de' && !last.entry.alsoNoun ? [actionOf(last, words.slice(0, -1))] : [];
}

/** A later sentence counts if the tool is its subject ("Also sends…", "This will charge…"). Commands are advice. */
function readLater(sentence: string): Reading[] {
  if (/[\u3040-\u9fff]/.test(sentence)) return /不|ません/.test(sentence) ? [] : readOpening(sentence);
  const words = wordsOf(sentence, 'prose');
  const lead = words.findIndex((word) => !isFiller(word));
  const [verb, next] = [words[lead], words[lead + 1]];
  const hasSubject =
    /^(?:this|it)$/.test(words[0]?.text ?? '') && words.slice(0, lead).some(({ text }) => text === 'will');
  const hasObject = !verb?.entry.alsoNoun || /^(?:an?|the|it|them|your|all|you)$/.test(next?.text ?? '');
  const action = hasSubject || (verb?.form === 's' && hasObject) ? actionAt(words, lead) : undefined;
  return action ? [action, ...joinedActions(words, lead)] : [];
}

export function readDescription(description: string): DescriptionReadings {
  const sentences = description
    .replace(QUOTED, ' ')
    .split(SENTENCE_END)
    .filter((sentence) => /\S/.test(sentence));
  const readings: Reading[] = [];
  let lead: Reading | undefined;
  let offset = 0;
  for (const [at, whole] of sentences.entries()) {
    const sentence = whole.trim().slice(0, LONGEST_SENTENCE);
    // A label such as "Billing:" may come before the sentence that tells what the tool does.
    const opens = at === 0 || (at === 1 && !lead && offset < 40);
    const found = opens ? readOpening(sentence) : readLater(sentence);
    if (opens) lead = found.shift();
    readings.push(...found);
    offset += whole.length;
  }
  return {
    lead,
    further: gravest(readings),
    warning: WARNING.test(description) ? { effect: 'irreversible', words: '' } : undefined,
  };
}
