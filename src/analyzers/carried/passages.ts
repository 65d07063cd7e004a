import type { Distinctive } from './values';

/** A shingle has this many words and letters at least: more than the name of a place or a stock phrase. */
const LEAST_WORDS = 8;
const LEAST_LETTERS = 32;
/** Of so many shingles in a row, the one with the least hash is kept (winnowing), so both sides keep the same. */
const WINDOW = 4;

type Words = { hashes: number[]; starts: number[]; ends: number[]; letters: number[] };

/** Scripts without spaces, in which each character counts as a word of two letters. */
const isUnspaced = (code: number) => (code >= 0x3040 && code <= 0x9fff) || (code >= 0x0e00 && code <= 0x0eff);
const isLetter = (code: number) =>
  (code >= 97 && code <= 122) || (code >= 0xdf && code < 0x2000) || (code >= 0xac00 && code < 0xd7b0);

/** Digits and punctuation only part words, so that a list of dates makes no passage. */
function wordsOf(text: string): Words {
  const words: Words = { hashes: [], starts: [], ends: [], letters: [] };
  // The dotted capital I is the one letter whose lower case is longer, which would shift every span.
  const lower = text.replaceAll('İ', 'i').toLowerCase();
  for (let at = 0; at < lower.length; ) {
    const start = at;
    let hash = lower.charCodeAt(at++);
    const unspaced = isUnspaced(hash);
    if (!unspaced && !isLetter(hash)) continue;
    for (
      let code = lower.charCodeAt(at);
      !unspaced && isLetter(code) && !isUnspaced(code);
      code = lower.charCodeAt(++at)
    ) {
      hash = Math.imul(hash, 0x01000193) ^ code;
    }
    if (!unspaced && at - start === 1) continue;
    words.hashes.push(hash);
    words.starts.push(start);
    words.ends.push(at);
    words.letters.push(unspaced ? 2 : at - start);
  }
  return words;
}

/** An address or the name of a place: nearly every word has a capital, yet it is not all capitals. */
function isProperName(text: string, starts: number[]): boolean {
  const capitals = starts.filter((start) => /\p{Lu}/u.test(text.charAt(start))).length;
  return capitals >= starts.length * 0.75 && /\p{Ll}/u.test(text.slice(starts[0], starts.at(-1)));
}

/** Samples of a text's runs of words. Two texts that share about a dozen words in a row share a sample. */
export function findPassages(text: string): Distinctive[] {
  if (text.length < LEAST_LETTERS / 2 || (text.length < LEAST_LETTERS && !/[\u0e00-\u9fff]/.test(text))) return [];
  const { hashes, starts, ends, letters } = wordsOf(text);
  const shingles: { end: number; hash: number }[] = [];
  const passages: Distinctive[] = [];
  let lastKept = -1;
  for (let first = 0; first < hashes.length; first++) {
    let end = first;
    let size = 0;
    let hash = 0;
    for (; end < hashes.length && (end - first < LEAST_WORDS || size < LEAST_LETTERS); end++) {
      size += letters[end] ?? 0;
      hash = Math.imul(hash ^ (hashes[end] ?? 0), 0x2c1b3c6d) >> 1;
    }
    if (end - first < LEAST_WORDS || size < LEAST_LETTERS) break;
    if (shingles.push({ end, hash }) < WINDOW) continue;
    let kept = first;
    for (let at = first - WINDOW + 1; at < first; at++) {
      if ((shingles[at]?.hash ?? 0) < (shingles[kept]?.hash ?? 0)) kept = at;
    }
    if (kept === lastKept) continue;
    lastKept = kept;
    const stop = shingles[kept]?.end ?? 0;
    passages.push({
      kind: 'passage',
      units: hashes.slice(kept, stop),
      span: [starts[kept] ?? 0, ends[stop - 1] ?? 0],
      ordinary: isProperName(text, starts.slice(kept, stop)),
    });
  }
  return passages;
}
