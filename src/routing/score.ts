import type { CatalogIndex, IndexedTool } from './catalog-index';
import { type Aim, type Clue, readQuery } from './query';
import { dot } from './vectors';

/** What all the clues together say for one term of the catalog. */
type Support = { strength: number; strongest: number; total: number };

const MEANING_WEIGHT = 0.3;
const SUBJECT_BONUS = 0.3;
/** What a tool loses if its action goes against the aim of the query. */
const AGAINST_AIM: Record<Aim, { read: number; change: number }> = {
  read: { read: 0, change: 0.3 },
  change: { read: 0.15, change: 0 },
  unclear: { read: 0, change: 0 },
};

/** How well each tool fits the text, by position. It is 0 for a tool that no word of the text points to. */
export function scoreTools(index: CatalogIndex, text: string): Float32Array {
  const { clues, meaning, aim } = readQuery(index, text);
  const support = supportByTerm(clues);
  const strengthOf = (term: string) => support.get(term)?.strength ?? 0;
  const scores = scoreByClues(index, clues, support);
  // Keeps the words and the overall meaning in balance, however long the query is.
  const length = Math.sqrt(clues.reduce((sum, { weight }) => sum + weight, 0));
  for (const tool of index.tools) {
    const byClues = scores[tool.position];
    if (!byClues) continue;
    const fit = byClues / length + MEANING_WEIGHT * Math.max(0, dot(meaning, tool.meaning));
    scores[tool.position] = fit * subjectFactor(tool, strengthOf) * actionFactor(tool, aim, strengthOf);
  }
  return scores;
}

function supportByTerm(clues: Clue[]): Map<string, Support> {
  const support = new Map<string, Support>();
  for (const { weight, standIns } of clues) {
    for (const [term, strength] of standIns) {
      const before = support.get(term) ?? { strength: 0, strongest: 0, total: 0 };
      support.set(term, {
        strength: Math.max(before.strength, strength),
        strongest: Math.max(before.strongest, strength * weight),
        total: before.total + strength * weight,
      });
    }
  }
  return support;
}

/** A clue counts once for a tool, by its best stand-in, and clues that point to the same term count for less each. */
function scoreByClues(index: CatalogIndex, clues: Clue[], support: Map<string, Support>): Float32Array {
  const scores = new Float32Array(index.tools.length);
  const best = new Float32Array(index.tools.length);
  for (const clue of clues) {
    best.fill(0);
    for (const [term, strength] of clue.standIns) {
      const { strongest, total } = support.get(term) ?? { strongest: 1, total: 1 };
      const share = strength * Math.sqrt(strongest / total);
      for (const { position, weight } of index.terms.get(term)?.uses ?? []) {
        best[position] = Math.max(best[position] ?? 0, share * weight);
      }
    }
    for (let at = 0; at < best.length; at++) scores[at] = (scores[at] ?? 0) + (best[at] ?? 0) * clue.weight;
  }
  return scores;
}

/** "Get order" accounts for all of `get_order` and only half of `get_order_note`. */
function subjectFactor({ subjects }: IndexedTool, strengthOf: (term: string) => number): number {
  const covered = subjects.reduce((sum, { term }) => sum + strengthOf(term), 0);
  return 1 + (SUBJECT_BONUS * covered) / (subjects.length || 1);
}

/** A question is a sure sign. Any other aim is a guess, which gives way as far as the query names the action. */
function actionFactor({ action }: IndexedTool, aim: Aim, strengthOf: (term: string) => number): number {
  if (!action) return 1;
  return 1 - AGAINST_AIM[aim][action.kind] * (aim === 'read' ? 1 : 1 - strengthOf(action.term));
}
