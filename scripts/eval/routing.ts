import MiniSearch from 'minisearch';
import { stemmer } from 'stemmer';
import { ROUTING_DEFINITIONS, STATUS_DEFINITION } from '../../src/protocol/own-tools';
import type { ToolDefinition } from '../../src/protocol/tool';
import { jsonBytes } from '../../src/routing/budget';
import { buildIndex, type CatalogIndex } from '../../src/routing/catalog-index';
import { findCapabilities, type Search } from '../../src/routing/find-capabilities';
import { loadWordData, type WordData } from '../../src/routing/word-data';
import { measureSearch } from '../../tests/bench/search';
import { compileWordData } from '../word-data/compile';
import { readCatalog, readTasks, type Task } from './routing-data';

const FIRST = 5;

const percent = (share: number) => `${(share * 100).toFixed(1)}%`;
// The longest risk, so that sizes are those of the worst case.
const find = (index: CatalogIndex, search: Search) =>
  findCapabilities(index, search, { riskOf: () => 'CONSEQUENTIAL' });

export function evaluateRouting(folder: string): void {
  console.log('Routing');
  const bytes = compileWordData();
  const words = loadWordData(bytes.buffer);

  const ops = readCatalog(folder, 'ops-catalog.json');
  const opsTasks = readTasks(folder, 'ops-tasks.jsonl');
  if (ops && opsTasks) {
    reportRanking('Ops tasks, with domain and keywords', ops.hooked, opsTasks, 0.4, words);
    reportRanking('Ops tasks, without them', ops.plain, opsTasks, 0.3, words);
  }
  const toole = readCatalog(folder, 'toole-tools.json');
  const tooleTasks = readTasks(folder, 'toole-tasks.jsonl');
  if (toole && tooleTasks) reportRanking('ToolE', toole.plain, tooleTasks, 0.7, words);
  if (ops) {
    reportSizes("Ops catalog, the site's domains", ops.hooked, opsTasks ?? [], words);
    reportSizes('Ops catalog, derived domains', ops.plain, opsTasks ?? [], words);
  }
  reportSpeed();
  report('Word data', `${bytes.length} bytes`, 'at most 3 MB', bytes.length <= 3_000_000);
}

function report(subject: string, figure: string, target: string, isMet: boolean): void {
  console.log(`  ${subject}: ${figure} [${isMet ? 'met' : 'MISSED'}: ${target}]`);
}

function reportRanking(subject: string, tools: ToolDefinition[], tasks: Task[], target: number, words: WordData): void {
  const hits = (rank: (query: string) => string[]) =>
    tasks.filter(({ prompt, expected }) => rank(prompt).slice(0, FIRST).includes(expected)).length / tasks.length;
  const index = buildIndex(tools, words);
  const share = hits((query) => find(index, { query }).answer.matches.map(({ name }) => name));
  const figure = `${percent(share)} of ${tasks.length} in the first ${FIRST}, plain BM25 ${percent(hits(bm25(tools, words)))}`;
  report(subject, figure, `at least ${percent(target)}`, share >= target);
}

/** The baseline: BM25 with stemming and stop words over the same text, as one field. */
function bm25(tools: ToolDefinition[], words: WordData): (query: string) => string[] {
  const search = new MiniSearch({
    fields: ['text'],
    tokenize: (text) => text.replace(/([a-z])([A-Z])/g, '$1 $2').match(/[\p{L}\p{N}]+/gu) ?? [],
    processTerm: (term) => (words.isFiller(term.toLowerCase()) ? null : stemmer(term)),
    searchOptions: { bm25: { k: 1.2, b: 0.75, d: 0 } },
  });
  for (const { name, title, description, hooks } of tools) {
    search.add({ id: name, text: [name, title, description, hooks?.domain, ...(hooks?.keywords ?? [])].join(' ') });
  }
  // MiniSearch multiplies a score by the number of query terms that matched, which BM25 does not.
  return (query) =>
    search
      .search(query)
      .sort((a, b) => b.score / b.queryTerms.length - a.score / a.queryTerms.length)
      .map(({ id }) => id);
}

function reportSizes(subject: string, tools: ToolDefinition[], tasks: Task[], words: WordData): void {
  const index = buildIndex(tools, words);
  const first = find(index, {});
  const listings = first.answer.domains.map(({ name }) => find(index, { domain: name }));
  const reached = new Set(listings.flatMap(({ answer }) => answer.matches.map(({ name }) => name))).size;
  const results = [first, ...listings, ...tasks.map(({ prompt }) => find(index, { query: prompt }))];
  const largest = Math.max(...results.map(({ answer }) => jsonBytes(answer)));
  const reach = `${reached} of ${tools.length} tools in two calls, ${listings.length} domains, largest answer ${largest} bytes`;
  report(subject, reach, 'all, under 4 kB', reached === tools.length && largest < 4000);

  const listed = (definitions: ToolDefinition[]) => jsonBytes(definitions.map(({ hooks: _hooks, ...seen }) => seen));
  const routed = results.map(({ workingSet }) =>
    listed([STATUS_DEFINITION, ...ROUTING_DEFINITIONS, ...tools.filter(({ name }) => workingSet.includes(name))]),
  );
  const share = Math.max(...routed) / listed(tools);
  const seen = `the agent sees at most ${Math.max(...routed)} of ${listed(tools)} schema bytes, ${percent(share)}`;
  report(subject, seen, 'at most 5%', share <= 0.05);
}

function reportSpeed(): void {
  for (const { tools, searchMs, sizeRatio, timeRatio } of measureSearch()) {
    const subject = `Search in ${tools} made-up tools`;
    const figure = `median ${searchMs.toFixed(2)} ms`;
    if (sizeRatio === 1) report(subject, figure, 'under 10 ms', searchMs < 10);
    else
      report(
        subject,
        `${figure}, ${timeRatio.toFixed(1)} times as long`,
        `at most ${sizeRatio} times`,
        timeRatio <= sizeRatio,
      );
  }
}
