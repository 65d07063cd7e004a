import type { CatalogIndex } from './catalog-index';
import { listedStandIns, type StandIns, standInsFor } from './stand-ins';
import { termsOf, tokenize } from './terms';
import { addScaled, normalize, type Vector, zeroVector } from './vectors';
import type { WordData } from './word-data';

/** One word or phrase of a query, and how much it counts. */
export type Clue = { weight: number; standIns: StandIns };
/** Whether the query wants something looked up or done. A polite request can be either. */
export type Aim = 'read' | 'change' | 'unclear';
export type Query = { clues: Clue[]; meaning: Vector; aim: Aim };

const LONGEST_QUERY = 1000;
const MOST_TERMS = 32;
const PHRASE_WEIGHT = 0.9;
/** What "Priya" or "Dublin" is near to in meaning says little about the task. */
const PROPER_NAME_TRUST = 0.4;

const PROPER_NAMES = /(?<=[a-z,] )[A-Z]\w+/g;
const ID_PREFIXES = /\b[A-Z]{2,5}(?=-?\d)/g;
const QUESTION = /^(what|which|who|whose|when|where|why|how|is|are|was|were|did|does|do|has|have)\b/i;
const POLITE = /\?|^(can|could|i)\b/i;

/** The particle of a verb can come after a short object: "turn the alerts off". */
const LONGEST_GAP = 3;
const PARTICLES = ['back', 'off', 'up', 'down', 'out', 'away', 'over', 'asid', 'togeth', 'know'];

export function readQuery(index: CatalogIndex, whole: string): Query {
  const { words } = index;
  const text = whole.slice(0, LONGEST_QUERY);
  const tokens = tokenize(nameValues(text));
  const content = [...new Set(tokens.filter(({ word }) => !words.isFiller(word)).map(({ term }) => term))];
  const properNames = termsOf(text.match(PROPER_NAMES)?.join(' ') ?? '');
  const idPrefixes = termsOf(text.match(ID_PREFIXES)?.join(' ') ?? '');

  const meaning = zeroVector();
  const clues = content.slice(0, MOST_TERMS).map((term) => {
    const weight = words.weightOf(term);
    const trust = properNames.includes(term) ? PROPER_NAME_TRUST : 1;
    const vector = words.vectorOf(term);
    if (vector) addScaled(meaning, vector, weight * trust);
    return { weight, standIns: standInsFor(index, { term, vector, trust, isIdPrefix: idPrefixes.includes(term) }) };
  });
  const terms = tokens.map(({ term }) => term);
  for (const phrase of phrasesIn(terms, words)) {
    clues.push({ weight: PHRASE_WEIGHT, standIns: listedStandIns(phrase, words) });
  }
  return { clues, meaning: normalize(meaning), aim: aimOf(text, content[0] ?? '', words) };
}

/** A value matches no tool, but its kind can. */
function nameValues(text: string): string {
  return text
    .replace(/[\w.+-]{1,64}@[\w.-]+/g, ' contact ')
    .replaceAll('%', ' percent ')
    .replace(/\p{Sc}|\b\d{1,9}\.\d\d\b/gu, ' amount ');
}

function aimOf(text: string, firstTerm: string, words: WordData): Aim {
  const kinds = words.kindsOf(firstTerm);
  if (QUESTION.test(text) || (kinds.includes('read') && !kinds.includes('change'))) return 'read';
  return POLITE.test(text) ? 'unclear' : 'change';
}

/** The phrases of the word lists that occur in the query. */
function phrasesIn(terms: string[], words: WordData): string[] {
  const candidates = terms.flatMap((first, at) => {
    const following = terms.slice(at + 1, at + 2 + LONGEST_GAP);
    const seconds = following.filter((term, gap) => gap === 0 || PARTICLES.includes(term));
    return [...seconds.map((second) => `${first} ${second}`), [first, ...following.slice(0, 2)].join(' ')];
  });
  const isPhrase = (candidate: string) => candidate.includes(' ') && words.groupsOf(candidate).length > 0;
  return [...new Set(candidates)].filter(isPhrase).slice(0, MOST_TERMS);
}
