import type { ToolDefinition } from '../protocol/tool';
import { type Domain, groupIntoDomains } from './domains';
import { type Entry, readEntry, type TermCounts } from './entry';
import { type Neighbourhood, neighbourhoodOf } from './neighbours';
import { addScaled, normalize, type Vector, zeroVector } from './vectors';
import type { WordData } from './word-data';

/** A tool, with its place in the catalog and the direction of all its words together. */
export type IndexedTool = Entry & { position: number; meaning: Vector };

/** The tools that use a term, and how much the term says about each. */
type IndexedTerm = { term: string; vector: Vector | undefined; uses: { position: number; weight: number }[] };

export type CatalogIndex = {
  words: WordData;
  /** Sorted by name, so that nothing depends on the order in which a page registered them. */
  tools: IndexedTool[];
  terms: Map<string, IndexedTerm>;
  /** The most used terms, with a vector and without. The rest match only exactly or through the word lists. */
  neighbourhood: Neighbourhood;
  unplaced: string[];
  domains: Domain[];
};

/** Bounds the cost of a search in a catalog that uses every word there is. */
const MOST_COMPARED_TERMS = 3000;
/** Far more than a real catalog has. A tool whose terms come too late is still found by its name and its domain. */
const MOST_TERMS = 60_000;
const BM25 = { k1: 1, b: 0.5 };

/** Leave denied tools out of `definitions`: every name and count in an answer comes from here. */
export function buildIndex(definitions: ToolDefinition[], words: WordData): CatalogIndex {
  const unique = new Map(definitions.map((definition) => [definition.name, definition]));
  const read = [...unique.values()]
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map((definition) => readEntry(definition, words, unique.size));
  const tools = read.map(({ entry }, position) => ({ ...entry, position, meaning: zeroVector() }));
  const terms = indexTerms(
    read.map(({ counts }) => counts),
    words,
  );
  fillMeanings(tools, terms, words);
  const mostUsed = [...terms.values()].sort((a, b) => b.uses.length - a.uses.length).slice(0, MOST_COMPARED_TERMS);
  const neighbourhood = neighbourhoodOf(mostUsed.flatMap(({ term, vector }) => (vector ? [{ term, vector }] : [])));
  const unplaced = mostUsed.filter(({ vector }) => !vector).map(({ term }) => term);
  return { words, tools, terms, neighbourhood, unplaced, domains: groupIntoDomains(tools, words) };
}

/** Weights are BM25's, scaled to at most 1 so that scores mean the same in a catalog of any size. */
function indexTerms(catalog: TermCounts[], words: WordData): Map<string, IndexedTerm> {
  const terms = new Map<string, IndexedTerm>();
  const meanLength = catalog.reduce((sum, counts) => sum + counts.size, 0) / catalog.length;
  for (const [position, counts] of catalog.entries()) {
    const damping = BM25.k1 * (1 - BM25.b + (BM25.b * counts.size) / meanLength);
    for (const [term, count] of counts) {
      const use = { position, weight: count / (count + damping) };
      const known = terms.get(term);
      if (known) known.uses.push(use);
      else if (terms.size < MOST_TERMS) terms.set(term, { term, vector: words.vectorOf(term), uses: [use] });
    }
  }
  const specificity = (users: number) => Math.log(1 + (catalog.length - users + 0.5) / (users + 0.5));
  for (const { uses } of terms.values()) {
    const scale = specificity(uses.length) / specificity(1);
    for (const use of uses) use.weight *= scale;
  }
  return terms;
}

function fillMeanings(tools: IndexedTool[], terms: Map<string, IndexedTerm>, words: WordData): void {
  for (const { term, vector, uses } of terms.values()) {
    if (!vector) continue;
    const termWeight = words.weightOf(term);
    for (const { position, weight } of uses) {
      const tool = tools[position];
      if (tool) addScaled(tool.meaning, vector, weight * termWeight);
    }
  }
  for (const { meaning } of tools) normalize(meaning);
}
