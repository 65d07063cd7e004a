import { LIMITS } from '../protocol/limits';
import type { Risk } from '../protocol/tool';
import { ANSWER_BYTES, clip, jsonBytes } from './budget';
import type { CatalogIndex, IndexedTool } from './catalog-index';
import type { Domain } from './domains';
import { namedIn } from './named-tools';
import { termsOf } from './terms';
import { chooseForQuery, chooseForSituation, type Situation } from './working-set';

export type Search = { query?: string | undefined; domain?: string | undefined };
export type SearchContext = Situation & { riskOf(name: string): Risk };

export type Match = { name: string; risk: Risk; description?: string };
export type SearchAnswer = { matches: Match[]; domains: { name: string; count: number }[]; next: string };
export type SearchResult = { workingSet: string[]; answer: SearchAnswer };

const NEXT = {
  found:
    'Run the match that fits with hatchway_invoke_capability, which always works, even before your list shows it; if none fits, search again, or pass one of the domains.',
  listed:
    'Run any of these with hatchway_invoke_capability, or search for its name to get it as a tool with its input schema.',
  listedPart:
    'This domain is listed in numbered parts, so ask for the others too; search for the name of a tool to get it with its input schema.',
  empty:
    'Pass a query that names an action and its object, such as "rename folder", or pass one of the domains to list its tools.',
  miss: 'Nothing matched, so search again with a plain verb and object in the words of the domains, or pass one of the domains to list its tools.',
  missInDomain:
    'Nothing in this domain matched, so its tools are listed: search for the name of one, or repeat the query without a domain.',
  unknownDomain: 'There is no such domain, so it was ignored: pass a name exactly as it stands in domains.',
};

const DESCRIPTION_BYTES = { least: 32, most: 160 };
const LONGEST_DOMAIN = 200;

export function findCapabilities(index: CatalogIndex, search: Search, context: SearchContext): SearchResult {
  const query = search.query?.trim() ?? '';
  const wanted = search.domain?.trim().slice(0, LONGEST_DOMAIN) ?? '';
  const domains = wanted ? domainsCalled(index, wanted) : [];
  const [domain] = domains;
  const candidates = domain ? domains.flatMap(({ tools }) => tools) : index.tools;
  const named = namedIn(query, index.tools);
  const ranked = query ? chooseForQuery(index, candidates, query, context) : [];
  const found = [...new Set([...named, ...ranked])].slice(0, Math.max(named.length, LIMITS.workingSet));

  const result = (matches: IndexedTool[], next: string): SearchResult => {
    const chosen = found.length > 0 ? found : chooseForSituation(index, domain?.tools ?? index.tools, context);
    const workingSet = chosen.slice(0, LIMITS.workingSet).map(({ name }) => name);
    return { workingSet, answer: answerWith(index, matches, next, context) };
  };
  if (wanted && !domain) return result(found, NEXT.unknownDomain);
  if (found.length > 0) return result(found, NEXT.found);
  if (!domain) return result([], query ? NEXT.miss : NEXT.empty);
  if (domains.length > 1) return result(domain.tools, NEXT.listedPart);
  return result(domain.tools, query ? NEXT.missInDomain : NEXT.listed);
}

/** The domain of that name. Failing that, those that have it as a label, whatever its case or ending. */
function domainsCalled(index: CatalogIndex, wanted: string): Domain[] {
  const exact = index.domains.filter(({ name }) => name === wanted);
  if (exact.length > 0) return exact;
  const key = (text: string) => termsOf(text).join(' ') || text;
  const wantedKey = key(wanted);
  return index.domains.filter(({ name, labels }) => [name, ...labels].some((text) => key(text) === wantedKey));
}

/** Names and risks always fit. Descriptions share the room that is left. */
function answerWith(index: CatalogIndex, tools: IndexedTool[], next: string, context: SearchContext): SearchAnswer {
  const matches = tools.map(({ name }) => ({ name, risk: context.riskOf(name) }));
  const domains = index.domains.map(({ name, tools: members }) => ({ name, count: members.length }));
  const spare = (ANSWER_BYTES - jsonBytes({ matches, domains, next })) / tools.length - ',"description":""'.length;
  if (spare < DESCRIPTION_BYTES.least) return { matches, domains, next };
  const bytes = Math.min(Math.floor(spare), DESCRIPTION_BYTES.most);
  const described = matches.map((match, at) => ({ ...match, description: clip(tools[at]?.summary ?? '', bytes) }));
  return { matches: described, domains, next };
}
