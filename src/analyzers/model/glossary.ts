import { withoutInvisible } from '../hidden-characters';
import { folded } from '../risk/folded';

/** An English word for each common word of other languages. The model reads English best. */
export type Glossary = Map<string, string>;

/** Words in any naming style, numbers, sentence marks, and runs of Chinese or Japanese. */
const PIECES = /[\u3040-\u9fff]+|[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+|[^\P{L}\0-\x7f\u3040-\u9fff]+|\d+|[.,$€£¥]/gu;
const UNSPACED = /^[\u3040-\u9fff]/;
const LONGEST_UNSPACED_WORD = 8;
/** Left over between Japanese words, these are endings and particles. */
const HIRAGANA = /^[\u3040-\u309f]$/;
const COMPOUND = { shortestPart: 4, longest: 32 };

export const parseGlossary = (text: string): Glossary =>
  new Map(text.split('\n').map((line) => line.split('\t') as [string, string]));

/** Chinese and Japanese have no spaces, so the longest known word wins. */
function splitUnspaced(run: string, glossary: Glossary): string[] {
  const words: string[] = [];
  for (let at = 0; at < run.length; ) {
    let size = LONGEST_UNSPACED_WORD;
    while (size > 1 && !glossary.has(run.slice(at, at + size))) size--;
    words.push(run.slice(at, at + size));
    at += size;
  }
  return words.filter((word) => !HIRAGANA.test(word));
}

/** German writes `Lieferadresse` as one word. */
function splitCompound(word: string, glossary: Glossary): string[] {
  if (glossary.has(word) || word.length > COMPOUND.longest) return [word];
  for (let at = COMPOUND.shortestPart; at <= word.length - COMPOUND.shortestPart; at++) {
    const parts = [word.slice(0, at), word.slice(at)];
    if (parts.every((part) => glossary.has(part))) return parts;
  }
  return [word];
}

/** The words of a name or a sentence: in lower case, without accents, and in English where the glossary has them. */
export function englishWords(text: string, glossary: Glossary): string[] {
  return (folded(withoutInvisible(text)).match(PIECES) ?? [])
    .flatMap((piece) =>
      UNSPACED.test(piece) ? splitUnspaced(piece, glossary) : splitCompound(piece.toLowerCase(), glossary),
    )
    .flatMap((word) => (glossary.get(word) ?? word).split(' '))
    .filter(Boolean);
}
