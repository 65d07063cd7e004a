import { withoutInvisible } from '../hidden-characters';
import { isHarm } from './effects';
import { type Entry, entryOf, folded } from './lexicon';

/** A word and its meaning. An inflected word has the entry of its plain form. */
export type Word = { text: string; entry: Entry; form: 'plain' | 's' | 'ing'; capital?: boolean };

const NOTHING: Entry = { classes: new Set() };
const PIECES = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|2fa|,|[\u3040-\u9fff]+/g;
const LONGEST_CJK_WORD = 8;
const LONGEST_COMPOUND = 32;

export const is = (word: Word | undefined, name: string) => word?.entry.classes.has(name) === true;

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
  for (let at = text.length - 3; at >= 3; at--) {
    const [head, tail] = [text.slice(0, at), text.slice(at)];
    const [first, second] = [known(head), known(tail)];
    if (first && second && isTelling(first) && isTelling(second) && (first.entry.verb || second.entry.verb))
      return [first, second];
    const isFirm = (word: Word | undefined) =>
      word?.form === 'plain' && word.text.length > 3 && !word.entry.alsoNoun && isHarm(word.entry.verb);
    if (first && isFirm(first) && !/^(?:e?d|e?r|ing|ion|ation|ment|able|al|ure|ance|ly|ie[dr])s?$/.test(tail))
      loose ??= [first, ...(splitCompound(tail) ?? [unknown(tail)])];
    if (second && isFirm(second) && second.text.length > 5) loose ??= [unknown(head), second];
  }
  return loose;
}

const unknown = (text: string): Word => ({ text, entry: NOTHING, form: 'plain' });

/** The words of a name in any style, or of a sentence. A phrase of the lexicon, like `check_out`, is one word. */
export function wordsOf(text: string, kind: 'name' | 'prose'): Word[] {
  const pieces = folded(withoutInvisible(text)).match(PIECES) ?? [];
  const words: Word[] = [];
  for (let at = 0; at < pieces.length; at++) {
    const piece = pieces[at]?.toLowerCase() ?? '';
    const next = pieces[at + 1]?.toLowerCase();
    const word = known(piece);
    const phrase =
      next && (known(`${piece}_${next}`) ?? (word?.form === 's' ? known(`${word.text}_${next}`) : undefined));
    if (phrase) {
      words.push(phrase.entry.verb && word ? { ...phrase, form: word.form } : phrase);
      at++;
    } else if (piece >= '\u3040') words.push(...splitUnspaced(piece));
    else if (word) words.push(piece === pieces[at] ? word : { ...word, capital: true });
    else words.push(...((kind === 'name' && splitCompound(piece)) || [unknown(piece)]));
  }
  return words;
}
