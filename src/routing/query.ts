import type { CatalogIndex } from './catalog-index';
import { P } from './p';
import { type Token, tokenize } from './terms';
import { addScaled, dot, normalize, type Vector, zeroVector } from './vectors';
import type { WordData } from './word-data';

/** One word or phrase of a query: how much it counts, and how well each term of the catalog stands for it. */
export type Clue = { weight: number; standIns: Map<string, number> };
export type Query = { clues: Clue[]; meaning: Vector };

const LONGEST_QUERY = 1000;
const MOST_TERMS = 32;
/** The particle of a verb can come after a short object: "turn the alerts off". */
const LONGEST_GAP = 3;
const PARTICLES = new Set(['back', 'off', 'up', 'down', 'out', 'away', 'over', 'asid', 'togeth', 'know']);

export function readQuery(index: CatalogIndex, text: string): Query {
  const { words } = index;
  const tokens = tokenize(text.slice(0, LONGEST_QUERY));
  const content = tokens.filter(({ word }) => !words.isFiller(word)).map(({ term }) => term);
  const meaning = zeroVector();
  const clues = [...new Set(content)].slice(0, MOST_TERMS).map((term) => {
    const standIns = listedStandIns(term, words).set(term, 1);
    const vector = words.vectorOf(term);
    if (vector) {
      addScaled(meaning, vector, words.rarityOf(term) ** P.vr);
      addNeighbours(standIns, vector, index);
    }
    const listed = words.groupsOf(term).some((group) => group.words.includes(term));
    return { weight: Math.max(listed ? P.idfq : 0, words.rarityOf(term)) ** P.rar, standIns };
  });
  for (const phrase of phrasesOf(tokens, words))
    clues.push({ weight: P.phrase, standIns: listedStandIns(phrase, words) });
  return { clues, meaning: normalize(meaning) };
}

function listedStandIns(term: string, words: WordData): Map<string, number> {
  const standIns = new Map<string, number>();
  const groups = words.groupsOf(term);
  for (const group of groups) {
    // A word with many meanings is weaker evidence for each.
    const strength = (group.words.includes(term) || term.includes(' ') ? P.syn : P.cue) / groups.length ** P.poly;
    for (const word of group.words) raise(standIns, word, strength);
  }
  return standIns;
}

function addNeighbours(standIns: Map<string, number>, vector: Vector, index: CatalogIndex): void {
  for (const other of index.comparable) {
    const nearness = dot(vector, other.vector);
    if (nearness > P.floor) raise(standIns, other.term, P.near * ((nearness - P.floor) / (1 - P.floor)) ** P.pow);
  }
}

function raise(standIns: Map<string, number>, term: string, strength: number): void {
  if (strength > (standIns.get(term) ?? 0)) standIns.set(term, strength);
}

/** The phrases of the word lists that occur in the query. */
function phrasesOf(tokens: Token[], words: WordData): string[] {
  const terms = tokens.map(({ term }) => term);
  const candidates = terms.flatMap((first, at) => {
    const following = terms.slice(at + 1, at + 2 + LONGEST_GAP);
    const seconds = following.filter((term, gap) => gap === 0 || PARTICLES.has(term));
    return [...seconds.map((second) => `${first} ${second}`), [first, ...following.slice(0, 2)].join(' ')];
  });
  const phrases = [...new Set(candidates)].filter(
    (phrase) => phrase.includes(' ') && words.groupsOf(phrase).length > 0,
  );
  return phrases.slice(0, MOST_TERMS);
}
