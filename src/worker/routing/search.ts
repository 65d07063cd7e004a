import { browser } from 'wxt/browser';
import { classedRisk } from '../../policy/queries';
import type { ToolDefinition } from '../../protocol/tool';
import { buildIndex, type CatalogIndex } from '../../routing/catalog-index';
import { findCapabilities, type Search, type SearchResult } from '../../routing/find-capabilities';
import { loadWordData, WORD_DATA_PATH, type WordData } from '../../routing/word-data';
import type { Core } from '../core';
import type { GateDocument } from '../gates/gate';
import { knowAll } from '../gates/known-tool';
import { hiddenTools } from '../gates/listing';

let words: Promise<WordData> | undefined;
const indexes = new WeakMap<GateDocument, { names: string; index: CatalogIndex }>();

/** From the extension's own package, and only once a search needs it. */
function wordData(): Promise<WordData> {
  words ??= fetch(browser.runtime.getURL(`/${WORD_DATA_PATH}`))
    .then((response) => response.arrayBuffer())
    .then(loadWordData);
  return words;
}

/** A document's tools never change, but which of them the rules hide may. */
function indexOf(document: GateDocument, definitions: ToolDefinition[], data: WordData): CatalogIndex {
  const names = definitions.map(({ name }) => name).join();
  const known = indexes.get(document);
  const index = known?.names === names ? known.index : buildIndex(definitions, data);
  indexes.set(document, { names, index });
  return index;
}

/** Ranks a document's tools, those that the page has withdrawn included and those that are denied left out. */
export async function search(core: Core, document: GateDocument, wanted: Search): Promise<SearchResult> {
  const [data, hidden] = await Promise.all([wordData(), hiddenTools(core, document)]);
  const tools = new Map([...document.tools, ...document.withdrawn].filter(([name]) => !hidden.has(name)));
  const index = indexOf(
    document,
    [...tools.values()].map(({ definition }) => definition),
    data,
  );
  const url = URL.parse(document.gate.url);
  const { answer, workingSet } = findCapabilities(index, wanted, {
    route: url ? url.pathname + url.hash : undefined,
    recent: core.calls.state().tabs.get(document.tabId)?.recent.toReversed() ?? [],
    // The longest class keeps the room. Only the matches are judged, so that a search need not wait for all tools.
    riskOf: () => 'CONSEQUENTIAL',
  });
  const known = await knowAll(
    core,
    document,
    answer.matches.flatMap(({ name }) => tools.get(name) ?? []),
  );
  const matches = answer.matches.map((match, at) => ({
    ...match,
    risk: classedRisk(core.rulebook.policy(), document.place, match.name, known[at]?.risk.risk ?? 'UNKNOWN'),
  }));
  return { answer: { ...answer, matches }, workingSet };
}
