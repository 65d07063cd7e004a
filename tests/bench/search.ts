import actions from '../../rules/routing/actions.json';
import things from '../../rules/routing/things.json';
import { compileWordData } from '../../scripts/word-data/compile';
import type { ToolDefinition } from '../../src/protocol/tool';
import { buildIndex } from '../../src/routing/catalog-index';
import { findCapabilities } from '../../src/routing/find-capabilities';
import { loadWordData } from '../../src/routing/word-data';

/** The ratios compare a row with the first. */
export type SearchRow = { tools: number; indexMs: number; searchMs: number; sizeRatio: number; timeRatio: number };

const SIZES = [400, 1000, 2000, 5000];
const ROUNDS = 15;
const QUERIES = [
  'cancel subscription',
  'the buyer wants her money back for the broken lamp',
  'find out which parcels are still on their way to the northern warehouse',
  'turn the weekly newsletter off for everyone in this segment',
];

const split = (list: string) => list.split(', ');
const VERBS = [...actions.reads, ...actions.changes].map(({ words }) => split(words)[0]);
const NOUNS = [...new Set(things.flatMap(({ words }) => split(words)))];

/** A made-up back office: seven or so actions on each of many things. */
export function madeUpCatalog(size: number): ToolDefinition[] {
  return Array.from({ length: size }, (_, at) => {
    const verb = VERBS[at % VERBS.length];
    const noun = NOUNS[Math.floor(at / 7) % NOUNS.length];
    const other = (step: number) => NOUNS[(at * step) % NOUNS.length];
    return {
      name: `${verb}_${noun}${at < NOUNS.length * 7 ? '' : `_${at}`}`,
      description: `Use this to ${verb} one ${noun}, together with its ${other(13)} and the related ${other(29)}.`,
      inputSchema: { type: 'object', properties: { id: { type: 'string' } } },
    };
  });
}

export function measureSearch(): SearchRow[] {
  const words = loadWordData(compileWordData().buffer);
  const context = { route: '/customers/17/orders', recent: ['get_customer'], riskOf: () => 'READ' as const };
  const runs = SIZES.map((tools) => {
    const catalog = madeUpCatalog(tools);
    const [index, indexMs] = timed(() => buildIndex(catalog, words));
    const times: number[] = [];
    return { tools, index, indexMs, times };
  });
  // The sizes take turns, so that a busy moment on the machine does not bend the ratios.
  for (const query of Array.from({ length: ROUNDS }, () => QUERIES).flat()) {
    for (const { index, times } of runs) times.push(timed(() => findCapabilities(index, { query }, context))[1]);
  }
  const rows = runs.map(({ tools, indexMs, times }) => ({
    tools,
    indexMs,
    searchMs: times.sort((a, b) => a - b)[times.length / 2] ?? 0,
  }));
  const [first = { tools: 1, searchMs: 1 }] = rows;
  return rows.map((row) => ({ ...row, sizeRatio: row.tools / first.tools, timeRatio: row.searchMs / first.searchMs }));
}

function timed<T>(work: () => T): [T, number] {
  const start = performance.now();
  return [work(), performance.now() - start];
}
