import type { CatalogIndex } from './catalog-index';
import { P } from './p';
import { readQuery } from './query';
import { dot } from './vectors';

/** How well each tool fits the text, by position. It is 0 for a tool that no word of the text points to. */
export function scoreTools(index: CatalogIndex, text: string): Float32Array {
  const { clues, meaning } = readQuery(index, text);
  const scores = new Float32Array(index.tools.length);
  const best = new Float32Array(index.tools.length);
  for (const clue of clues) {
    // A clue counts once for a tool, by its best stand-in, so that a heap of synonyms gains nothing.
    best.fill(0);
    for (const [term, strength] of clue.standIns) {
      for (const { position, weight } of index.terms.get(term)?.uses ?? []) {
        best[position] = Math.max(best[position] ?? 0, strength * weight);
      }
    }
    for (let at = 0; at < best.length; at++) scores[at] = (scores[at] ?? 0) + (best[at] ?? 0) * clue.weight;
  }
  const reach = Math.sqrt(clues.reduce((sum, { weight }) => sum + weight, 0));
  for (const tool of index.tools) {
    const byWords = scores[tool.position] ?? 0;
    if (byWords > 0) scores[tool.position] = byWords / reach + P.mean * 0.3 * Math.max(0, dot(meaning, tool.meaning));
  }
  return scores;
}
