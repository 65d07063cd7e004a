import { stemmer } from 'stemmer';

/** A word as it was written, in lower case, and the form under which it is matched. */
export type Token = { word: string; term: string };

const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const RUNS = new RegExp(`([[${UNSPACED}]&&[\\p{L}\\p{M}]]+)|[[\\p{L}\\p{M}]--[${UNSPACED}]]+|\\p{N}+`, 'gv');
const ANY_UNSPACED = new RegExp(`[[${UNSPACED}]&&\\p{L}]`, 'v');
const LONGEST_WORD = 32;
const FOREIGN_STEM = 6;

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  for (const [run, unspaced] of normalize(text).matchAll(RUNS)) {
    if (unspaced) tokens.push(...characterPairs(unspaced).map((pair) => ({ word: pair, term: pair })));
    else {
      const word = run.slice(0, LONGEST_WORD).toWellFormed();
      tokens.push({ word, term: stem(word) });
    }
  }
  return tokens;
}

export function termsOf(text: string): string[] {
  return tokenize(text).map(({ term }) => term);
}

/** Whether text uses a script that has no spaces, where even one character can be a word. */
export function hasUnspaced(text: string): boolean {
  return ANY_UNSPACED.test(text);
}

/** Parts `camelCase` and `HTTPNames`, then drops case and the accents of European scripts. */
function normalize(text: string): string {
  const spaced = text.replace(/([a-z])([A-Z])/g, '$1 $2').replace(/([A-Z])([A-Z][a-z]{2})/g, '$1 $2');
  if (/^[ -~]*$/.test(spaced)) return spaced.toLowerCase();
  // One character can decompose into eighteen, which would defeat the caller's cap on the text.
  const decomposed = spaced.normalize('NFKD').slice(0, spaced.length * 3);
  return decomposed
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC')
    .toLowerCase();
}

/** Scripts without spaces show no word boundaries, so overlapping pairs stand in for words. */
function characterPairs(run: string): string[] {
  const characters = [...run];
  return characters.length === 1 ? characters : characters.slice(1).map((second, at) => characters[at] + second);
}

/** Porter's rules are English. In other alphabets, cutting the ending off is a fair guess at a stem. */
function stem(word: string): string {
  return /^[a-z\d]+$/.test(word) ? stemmer(word) : [...word].slice(0, FOREIGN_STEM).join('');
}
