import { withoutInvisible } from '../hidden-characters';
import { isHarm } from './effects';
import { folded } from './folded';
import { type Entry, entryOf } from './lexicon';

/** A word and its meaning. An inflected word has the entry of its plain form. */
export type Word = { text: string; entry: Entry; form: 'plain' | 's' | 'ing'; capital?: boolean };

type Kind = 'name' | 'prose';

const NOTHING: Entry = { classes: [] };
const PIECES = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|2fa|,|[\u3040-\u9fff]+/g;
const LONGEST_CJK_WORD = 8;
const LONGEST_COMPOUND = 32;

export const is = (word: Word | undefined, name: string) => word?.entry.classes.includes(name) === true;

function known(text: string): Word | undefined {
  const entry = entryOf(text);
  if (entry) return { text, entry, form: 'plain' };
  const form = text.endsWith('s') ? 's' : 'ing';
  if (text.length < 4 || !text.endsWith(form)) return undefined;
  const stem = text.slice(0, -form.length);
  const stems =
    form === 's'
      ? [stem, stem.replace(/ie$/, 'y'), stem.replace(/(?<=[sxzhonr])e$/, '')]
      : [stem, `${stem}e`, stem.replace(/(.)\1$/, '$1')];
  for (const plain of stems) {
    const inflected = entryOf(plain);
    if (inflected) return { text: plain, entry: inflected, form };
  }
  return undefined;
}

/** Chinese and Japanese have no spaces: the longest known word wins, and the rest is passed over. */
function splitUnspaced(run: string): Word[] {
  const words: Word[] = [];
  for (let at = 0; at < run.length; ) {
    let word: Word | undefined;
    for (let size = LONGEST_CJK_WORD; size > 0 && !word; size--) word = known(run.slice(at, at + size));
    at += word?.text.length ?? 1;
    // "已删除" and "削除済み" mean deleted, not delete.
    const isParticiple =
      word && (run.charAt(at - word.text.length - 1) === '已' || /^(?:済|され|した|的)/.test(run.slice(at, at + 2)));
    if (word) words.push(isParticiple ? { ...word, entry: NOTHING } : word);
  }
  return words;
}

const isTelling = (word: Word) =>
  word.entry.verb || word.entry.changed || word.entry.created || is(word, 'facts') || is(word, 'scratch');

/** Parts a name written as one word, such as `sendmoney`, `deleteall` or `kontolöschen`. */
function splitCompound(text: string): Word[] | undefined {
  if (text.length < 6 || text.length > LONGEST_COMPOUND) return undefined;
  let loose: Word[] | undefined;
  for (let at = text.length - 2; at >= 2; at--) {
    const [head, tail] = [text.slice(0, at), text.slice(at)];
    const [first, second] = [known(head), known(tail)];
    const fits =
      second && tail.length > 2 && (isTelling(second) || (isHarm(first?.entry.verb) && is(second, 'filler')));
    if (first && fits && isTelling(first) && (first.entry.verb || second.entry.verb)) return [first, second];
    const isFirm = (word: Word | undefined) =>
      word?.form === 'plain' && word.text.length > 3 && !word.entry.alsoNoun && isHarm(word.entry.verb);
    if (first && isFirm(first) && !/^(?:e?d|e?r|l?ing|ion|l?ation|ment|able|al|ure|ance|ly|ie[dr])s?$/.test(tail))
      loose ??= [first, ...(splitCompound(tail) ?? [unknown(tail)])];
    if (second && isFirm(second) && second.text.length > 5) loose ??= [unknown(head), second];
  }
  return loose;
}

const unknown = (text: string): Word => ({ text, entry: NOTHING, form: 'plain' });

function split(piece: string, kind: Kind): Word[] {
  const text = piece.toLowerCase();
  if (text >= '\u3040') return splitUnspaced(text);
  const word = known(text);
  if (word) return [text === piece ? word : { ...word, capital: true }];
  return (kind === 'name' && splitCompound(text)) || [unknown(text)];
}

const MOST_REMEMBERED = 4096;
/** The tools of a catalog repeat the same few hundred words. */
const remembered = { name: new Map<string, Word[]>(), prose: new Map<string, Word[]>() };

function splitOnce(piece: string, kind: Kind): Word[] {
  const memory = remembered[kind];
  let words = memory.get(piece);
  if (!words) {
    words = split(piece, kind);
    if (memory.size >= MOST_REMEMBERED) memory.clear();
    if (piece.length <= LONGEST_COMPOUND) memory.set(piece, words);
  }
  return words;
}

/** The words of a name in any style, or of a sentence. A phrase of the lexicon, like `check_out`, is one word. */
export function wordsOf(text: string, kind: Kind): Word[] {
  const pieces = folded(withoutInvisible(text)).match(PIECES) ?? [];
  const words: Word[] = [];
  for (const piece of pieces) {
    const previous = words.at(-1);
    const phrase =
      previous && is(previous, 'opens_phrase') ? known(`${previous.text}_${piece.toLowerCase()}`) : undefined;
    if (previous && phrase) words[words.length - 1] = phrase.entry.verb ? { ...phrase, form: previous.form } : phrase;
    else for (const word of splitOnce(piece, kind)) words.push(word);
  }
  return words;
}
