import { browser } from 'wxt/browser';
import { classedRisk } from '../../policy/queries';
import { buildIndex, type CatalogIndex } from '../../routing/catalog-index';
import { findCapabilities, type Search, type SearchResult } from '../../routing/find-capabilities';
import { loadWordData, WORD_DATA_PATH, type WordData } from '../../routing/word-data';
import type { Core } from '../core';
import type { GateDocument } from '../gates/documents';
import { isHiddenIn } from '../gates/listing';

let words: Promise<WordData> | undefined;
const indexes = new WeakMap<GateDocument, { revision: number; index: CatalogIndex }>();

/** From the extension's own package, and only once a search needs it. */
function wordData(): Promise<WordData> {
  words ??= fetch(browser.runtime.getURL(`/${WORD_DATA_PATH}`))
    .then((response) => response.arrayBuffer())
    .then(loadWordData);
  return words;
}

function indexOf(core: Core, document: GateDocument, data: WordData): CatalogIndex {
  const { revision, tools, withdrawn, hidden } = document;
  const known = indexes.get(document);
  if (known?.revision === revision) return known.index;
  const present = [...tools].filter(([name]) => !hidden.has(name));
  const absent = [...withdrawn].filter(([, tool]) => !isHiddenIn(core, document, tool));
  const index = buildIndex(
    [...present, ...absent].map(([, tool]) => tool.definition),
    data,
  );
  indexes.set(document, { revision, index });
  return index;
}

/** Ranks a document's tools, those that the page has withdrawn included and those that are denied left out. */
export async function search(core: Core, document: GateDocument, wanted: Search): Promise<SearchResult> {
  const index = indexOf(core, document, await wordData());
  const riskOf = (name: string) => {
    const tool = document.tools.get(name) ?? document.withdrawn.get(name);
    return classedRisk(core.rulebook.policy(), document.place, name, tool?.risk.risk ?? 'UNKNOWN');
  };
  const url = URL.parse(document.url);
  return findCapabilities(index, wanted, {
    route: url ? url.pathname + url.hash : undefined,
    recent: core.memory.recent(document.tabId).toReversed(),
    riskOf,
  });
}
