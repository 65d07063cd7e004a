import type { ToolDefinition } from '../protocol/tool';
import { type Domain, groupIntoDomains } from './domains';
import { type Entry, readEntry } from './entry';
import { P } from './p';
import { addScaled, normalize, type Vector, zeroVector } from './vectors';
import type { WordData } from './word-data';

/** A tool, with its place in the catalog and the direction of all its words together. */
export type IndexedTool = Entry & { position: number; meaning: Vector };

/** The tools that use a term, and how much the term says about each (BM25). */
export type IndexedTerm = { vector: Vector | undefined; uses: { position: number; weight: number }[] };

export type CatalogIndex = {
  words: WordData;
  /** Sorted by name, so that nothing depends on the order in which a page registered them. */
  tools: IndexedTool[];
  terms: Map<string, IndexedTerm>;
  /** The terms that a query's words are compared with by meaning. */
  comparable: { term: string; vector: Vector }[];
  domains: Domain[];
};

/** Bounds the cost of a search in a catalog that uses every word there is. */
const MOST_COMPARABLE = 4000;

/** Leave denied tools out of `definitions`: every name and count in an answer comes from here. */
export function buildIndex(definitions: ToolDefinition[], words: WordData): CatalogIndex {
  const unique = new Map(definitions.map((definition) => [definition.name, definition]));
  const entries = [...unique.values()]
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .map((definition) => readEntry(definition, words));
  const tools = entries.map((entry, position) => ({ ...entry, position, meaning: zeroVector() }));
  const terms = indexTerms(tools, words);
  for (const [term, { vector, uses }] of terms) {
    if (!vector) continue;
    const rarity = words.rarityOf(term) ** P.vr;
    for (const { position, weight } of uses)
      addScaled(tools[position]?.meaning ?? zeroVector(), vector, weight ** P.vi * rarity);
  }
  for (const { meaning } of tools) normalize(meaning);
  const comparable = [...terms]
    .sort(([, a], [, b]) => b.uses.length - a.uses.length)
    .flatMap(([term, { vector }]) => (vector ? [{ term, vector }] : []))
    .slice(0, MOST_COMPARABLE);
  return { words, tools, terms, comparable, domains: groupIntoDomains(tools, words) };
}

function indexTerms(tools: IndexedTool[], words: WordData): Map<string, IndexedTerm> {
  const terms = new Map<string, IndexedTerm>();
  const meanLength = tools.reduce((sum, { counts }) => sum + counts.size, 0) / tools.length;
  for (const { counts, position } of tools) {
    const damping = P.k1 * (1 - P.b + (P.b * counts.size) / meanLength);
    for (const [term, count] of counts) {
      const indexed = terms.get(term) ?? { vector: words.vectorOf(term), uses: [] };
      terms.set(term, indexed);
      indexed.uses.push({ position, weight: count / (count + damping) });
    }
  }
  // Scaled to at most 1, so that scores mean the same in a catalog of any size.
  const specificity = (users: number) => Math.log(1 + (tools.length - users + 0.5) / (users + 0.5));
  for (const { uses } of terms.values()) {
    const scale = (specificity(uses.length) / specificity(1)) ** P.idfp;
    for (const use of uses) use.weight *= scale;
  }
  return terms;
}
