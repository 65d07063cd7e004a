import { LIMITS } from '../protocol/limits';
import type { CatalogIndex, IndexedTool } from './catalog-index';
import { plainly } from './named-tools';
import { scoreTools } from './score';

/** Where the page is (its path), and the names of the tools that were called lately, oldest first. */
export type Situation = { route?: string | undefined; recent?: string[] | undefined };

type Scored = { tool: IndexedTool; score: number };

/** The most that the situation adds to a score, as a share of it: it settles near ties and never outvotes the query. */
const SITUATION_SHARE = 0.15;
/** Above any score by words: the query is the tool's name, in another spelling. */
const SPELLED_OUT = 1e6;
const SHORTLIST = 40;
const MOST_RECENT = 8;
/** Without a query, a tool that only looks is the better way into a page. */
const READ_BONUS = 0.5;
/** These need no id that the agent has yet to learn. */
const WAYS_IN = ['search', 'find', 'list'];
const WAY_IN_BONUS = 0.3;
const FIT_BONUS = 4;
/** What is left of a score for each tool like it that was picked before. */
const LIKENESS_FACTOR = { query: 0.95, situation: 0.85 };

/** The best of `candidates` for a query. It is empty if nothing fits. */
export function chooseForQuery(
  index: CatalogIndex,
  candidates: IndexedTool[],
  query: string,
  situation: Situation,
): IndexedTool[] {
  const scores = scoreTools(index, query);
  const fit = situationFit(index, situation);
  const spelled = plainly(query);
  const scored = candidates
    .map((tool) => {
      // A listing gives only names, so a search for a name has to find that tool whatever its words are.
      const score =
        tool.name === query
          ? Number.POSITIVE_INFINITY
          : plainly(tool.name) === spelled
            ? SPELLED_OUT
            : (scores[tool.position] ?? 0);
      return { tool, score: score && score * (1 + SITUATION_SHARE * fit(tool)) };
    })
    .filter(({ score }) => score > 0);
  return pickVaried(scored.sort(byScore).slice(0, SHORTLIST), LIKENESS_FACTOR.query);
}

export function chooseForSituation(
  index: CatalogIndex,
  candidates: IndexedTool[],
  situation: Situation,
): IndexedTool[] {
  const fit = situationFit(index, situation);
  const scored = candidates.map((tool) => ({
    tool,
    score:
      1 +
      (tool.action && WAYS_IN.includes(tool.action.term) ? WAY_IN_BONUS : 0) +
      (tool.action?.kind === 'read' ? READ_BONUS : 0) +
      FIT_BONUS * fit(tool),
  }));
  return pickVaried(scored, LIKENESS_FACTOR.situation);
}

/** From 0 to 1: how well a tool fits the page's route, and whether it shares a subject with a recent call. */
function situationFit(index: CatalogIndex, { route, recent = [] }: Situation): (tool: IndexedTool) => number {
  const byRoute = scoreTools(index, route ?? '');
  const best = byRoute.reduce((most, score) => Math.max(most, score), 0) || 1;
  const called = new Set(recent.slice(-MOST_RECENT));
  const subjects = new Set(index.tools.filter(({ name }) => called.has(name)).flatMap(subjectTerms));
  return (tool) => {
    const isRelated = tool.subjects.some(({ term }) => subjects.has(term));
    return (2 * ((byRoute[tool.position] ?? 0) / best) + Number(isRelated)) / 3;
  };
}

/** Each pick lowers the tools with the same action or subject, so that one misread word does not fill the set. */
function pickVaried(scored: Scored[], factor: number): IndexedTool[] {
  const picked: IndexedTool[] = [];
  let rest = scored;
  while (picked.length < LIMITS.workingSet && rest.length > 0) {
    const { tool: pick } = rest.reduce((best, next) => (byScore(next, best) < 0 ? next : best));
    picked.push(pick);
    const subjects = subjectTerms(pick);
    rest = rest.filter(({ tool }) => tool !== pick);
    for (const other of rest) {
      if (pick.action && other.tool.action?.term === pick.action.term) other.score *= factor;
      if (other.tool.subjects.every(({ term }) => subjects.includes(term))) other.score *= factor;
    }
  }
  return picked;
}

function subjectTerms(tool: IndexedTool): string[] {
  return tool.subjects.map(({ term }) => term);
}

function byScore(a: Scored, b: Scored): number {
  return b.score - a.score || a.tool.position - b.tool.position;
}
