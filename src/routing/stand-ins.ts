import type { CatalogIndex } from './catalog-index';
import { neighboursOf } from './neighbours';
import { hasUnspaced } from './terms';
import type { Vector } from './vectors';
import type { WordData } from './word-data';

/** The terms that can stand for a word of a query, each with a strength. The word itself has 1. */
export type StandIns = Map<string, number>;

type QueryWord = { term: string; vector: Vector | undefined; trust: number; isIdPrefix: boolean };

const STRENGTH = { synonym: 0.7, cue: 0.55, neighbour: 0.8, abbreviated: 0.7, part: 0.4 };
/** A word that the lists or the catalog already know has less need of guesses. */
const KNOWN_WORD_TRUST = 0.6;
const AMBIGUITY_COST = 0.15;
const SHORTEST_PART = 5;

export function standInsFor(index: CatalogIndex, { term, vector, trust, isIdPrefix }: QueryWord): StandIns {
  const { words, neighbourhood, unplaced } = index;
  const standIns = listedStandIns(term, words).set(term, 1);
  if (vector) {
    const isKnown = index.terms.has(term) || words.kindsOf(term).length > 0;
    const strength = STRENGTH.neighbour * trust * (isKnown ? KNOWN_WORD_TRUST : 1);
    for (const near of neighboursOf(neighbourhood, vector)) raise(standIns, near.term, strength * near.nearness);
  }
  // A term without a vector is often a compound, or an inflection in another language.
  const shortest = hasUnspaced(term) ? 1 : SHORTEST_PART;
  for (const other of term.length >= shortest ? unplaced : []) {
    const overlaps =
      other.length > term.length ? other.includes(term) : other.length >= shortest && term.includes(other);
    if (overlaps) raise(standIns, other, STRENGTH.part);
  }
  for (const { term: other } of isIdPrefix ? neighbourhood.terms : []) {
    if (other.startsWith(term) && words.kindsOf(other).includes('thing')) raise(standIns, other, STRENGTH.abbreviated);
  }
  return standIns;
}

export function listedStandIns(term: string, words: WordData): StandIns {
  const standIns: StandIns = new Map();
  const groups = words.groupsOf(term);
  for (const group of groups) {
    // A phrase is as sure as a synonym, and a word with many meanings is weaker evidence for each.
    const strength = group.words.includes(term) || term.includes(' ') ? STRENGTH.synonym : STRENGTH.cue;
    for (const word of group.words) raise(standIns, word, strength / groups.length ** AMBIGUITY_COST);
  }
  return standIns;
}

function raise(standIns: StandIns, term: string, strength: number): void {
  if (strength > (standIns.get(term) ?? 0)) standIns.set(term, strength);
}
