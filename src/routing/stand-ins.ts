import type { CatalogIndex } from './catalog-index';
import { isUnspaced } from './terms';
import { dot, type Vector } from './vectors';
import type { WordData } from './word-data';

/** The terms that can stand for a word of a query, each with a strength. The word itself has 1. */
export type StandIns = Map<string, number>;

type QueryWord = { term: string; vector: Vector | undefined; trust: number; isIdPrefix: boolean };

const STRENGTH = { synonym: 0.7, cue: 0.55, neighbour: 0.8, abbreviated: 0.7, part: 0.4 };
/** Vectors with a lower cosine are unrelated. */
const LEAST_NEARNESS = 0.45;
/** A word that the lists or the catalog already know has less need of guesses. */
const KNOWN_WORD_TRUST = 0.6;
const AMBIGUITY_COST = 0.15;
const SHORTEST_PART = 5;

export function standInsFor(index: CatalogIndex, word: QueryWord): StandIns {
  const { term, vector } = word;
  const standIns = listedStandIns(term, index.words).set(term, 1);
  const isKnown = index.terms.has(term) || index.words.kindsOf(term).length > 0;
  const neighbourStrength = STRENGTH.neighbour * word.trust * (isKnown ? KNOWN_WORD_TRUST : 1);
  const canBePart = term.length >= SHORTEST_PART || isUnspaced(term);
  for (const other of index.comparable) {
    if (vector && other.vector) {
      const excess = (dot(vector, other.vector) - LEAST_NEARNESS) / (1 - LEAST_NEARNESS);
      if (excess > 0) raise(standIns, other.term, neighbourStrength * excess);
    } else if (
      (canBePart && other.term.includes(term)) ||
      (other.term.length >= SHORTEST_PART && term.includes(other.term))
    ) {
      // A term without a vector is often a compound or another language's inflection.
      raise(standIns, other.term, STRENGTH.part);
    }
    if (word.isIdPrefix && other.term.startsWith(term) && index.words.kindsOf(other.term).includes('thing')) {
      raise(standIns, other.term, STRENGTH.abbreviated);
    }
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
