// The sites, tools and input fields that Hatchway has seen, and the names in a rule that match none of them.
import { childPath, forEachLeaf, isObject, type Json, pathKeys, valueAt } from '../protocol/json';
import { globMatcher } from './glob';
import { originParts } from './origin-pattern';
import { NUMBER_OPS, type Rule, type Scope } from './rule';
import { anyOrigin, compileScope } from './scope';

/**
 * `fields` are JSON Pointers with `*` for a list's items, and `texts` those of them that hold text. Both are `undefined`
 * where only the name is known.
 */
export type SeenTool = { origin: string; topOrigin: string; name: string; fields?: string[]; texts?: string[] };

const MOST_FIELDS = 200;
const DEEPEST = 8;

export function fieldsOfSchema(root: Json | undefined, only?: 'string'): string[] {
  const fields = new Set<string>();
  // Breadth first and bounded, since a schema may refer to itself.
  const queue: [Json | undefined, string][] = [[root, '']];
  for (const [schema, path] of queue) {
    if (path && (!only || (isObject(schema) && [schema.type].flat().includes(only)))) fields.add(path);
    if (!isObject(schema) || queue.length > MOST_FIELDS * 5 || pathKeys(path).length > DEEPEST) continue;
    const { properties, items, anyOf, oneOf, allOf, $ref } = schema;
    for (const [key, child] of Object.entries(isObject(properties) ? properties : {})) {
      queue.push([child, childPath(path, key)]);
    }
    if (isObject(items)) queue.push([items, `${path}/*`]);
    for (const branch of [anyOf, oneOf, allOf].flat()) if (branch) queue.push([branch, path]);
    if (typeof $ref === 'string' && $ref.startsWith('#/')) queue.push([valueAt(root, $ref.slice(1)), path]);
  }
  return [...fields];
}

const withoutIndexes = (path: string) => path.replace(/\/\d+(?=\/|$)/g, '/*');

export function fieldsOfInput(input: Json | undefined, only?: 'string'): string[] {
  const fields = new Set<string>();
  forEachLeaf(input ?? null, (value, path) => {
    if (path && fields.size < MOST_FIELDS && (!only || typeof value === only)) fields.add(withoutIndexes(path));
  });
  return [...fields];
}

export function originsOf(tools: SeenTool[]): string[] {
  return [...new Set(tools.flatMap(({ origin, topOrigin }) => [origin, topOrigin]))];
}

/** Those that a scope's sites and tools take in. */
export function seenIn(seen: SeenTool[], { origins, except_origins, tools, except_tools }: Scope = {}): SeenTool[] {
  const { hasOrigin, hasTool } = compileScope({ origins, except_origins, tools, except_tools });
  const sites = new Set(originsOf(seen).filter((origin) => hasOrigin(originParts(origin))));
  return seen.filter(
    ({ origin, topOrigin, name }) => (sites.has(origin) || sites.has(topOrigin)) && hasTool(name.toLowerCase()),
  );
}

/** Whether a field held text wherever the scope's tools were seen to have it. */
export function isTextField(seen: SeenTool[], scope: Scope, path: string): boolean {
  const field = withoutIndexes(path);
  const having = seenIn(seen, scope).filter(({ fields }) => fields?.includes(field));
  return having.length > 0 && having.every(({ texts }) => texts?.includes(field));
}

function textsComparedIn(seen: SeenTool[], { scope = {}, when }: Pick<Rule, 'scope' | 'when'>): string[] {
  const numeric = (when?.arguments ?? []).filter(({ op }) => NUMBER_OPS.some((known) => known === op));
  return [...new Set(numeric.map(({ path }) => path))].filter((path) => isTextField(seen, scope, path));
}

type Unseen = {
  origins: string[];
  tools: string[];
  fields: string[];
  /** Fields that it compares with a number although they hold text, which leaves the comparison in doubt. */
  texts: string[];
  /** No call to any tool seen so far could set the rule off. */
  matchesNothing: boolean;
};

export function unseenIn(seen: SeenTool[], { scope = {}, when }: Pick<Rule, 'scope' | 'when'>): Unseen {
  const sites = originsOf(seen).map(originParts);
  const sources = (when?.signals ?? []).flatMap((signal) => signal.sources ?? []);
  const origins = [...(scope.origins ?? []), ...sources].filter(
    (text) => text !== '*' && !sites.some(anyOrigin([text], false)),
  );
  const atSites = seenIn(seen, { origins: scope.origins });
  // Where a site or tool is the mistake, a name under it is blamed only if it was seen nowhere else either.
  const candidates = atSites.length > 0 ? atSites : seen;
  const names = [...new Set(candidates.map(({ name }) => name.toLowerCase()))];
  const tools = (scope.tools ?? []).filter((text) => text !== '*' && !names.some(globMatcher(text)));

  const matching = seenIn(candidates, { tools: scope.tools });
  const named = matching.length > 0 ? matching : candidates;
  const known = [...new Set(named.flatMap(({ fields = [] }) => fields))];
  const isKnown = (path: string) =>
    known.some((field) => `${withoutIndexes(field)}/`.startsWith(`${withoutIndexes(path)}/`));
  const canTell = named.some(({ fields }) => fields) || (!scope.tools && !scope.origins);
  const strange = canTell ? (when?.arguments ?? []).filter(({ path }) => !isKnown(path)) : [];
  const isNarrowed = [scope.origins, scope.tools].some((list) => list && !list.includes('*'));
  return {
    origins,
    tools,
    fields: [...new Set(strange.map(({ path }) => path))],
    texts: textsComparedIn(seen, { scope, when }),
    matchesNothing: (isNarrowed && seenIn(seen, scope).length === 0) || strange.some(({ op }) => op !== 'absent'),
  };
}
