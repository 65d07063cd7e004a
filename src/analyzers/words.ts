import { withoutInvisible } from './hidden-characters';

const LONGEST = 128;
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}[\p{Lo}ー]*|\d+/gu;

const MOST_REMEMBERED = 4096;
/** Several analyzers read each name, and the calls of a site repeat the same few. */
const remembered = new Map<string, readonly string[]>();

function split(name: string): string[] {
  const plain = /[^ -~]/.test(name)
    ? name
        .normalize('NFKD')
        .replace(/[\u0300-\u036f]/g, '')
        .normalize()
    : name;
  return (plain.match(WORD) ?? []).map((word) => word.toLowerCase());
}

/** The words of a field's name or of a short value, in any naming style: in lower case and without accents. */
export function wordsIn(name: string): readonly string[] {
  const known = remembered.get(name);
  if (known) return known;
  const words = split(withoutInvisible(name).trim().slice(0, LONGEST));
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  if (name.length <= LONGEST) remembered.set(name, words);
  return words;
}

/** A set of the words in a text that lists them with spaces between. */
export const wordSet = (list: string) => new Set(list.trim().split(/\s+/));
