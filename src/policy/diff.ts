import { canonical } from '../protocol/canonical';
import { predecessors } from './identity';
import type { Rule } from './rule';
import { classKey, type Listing, type Ruleset, type ToolClass } from './ruleset';

/** Only `after` is an addition, only `before` a removal. */
type Changed<Part extends string, Value> = { part: Part; before?: Value; after?: Value };

export type RulesetChange =
  | Changed<'name', string>
  | Changed<'mode', Ruleset['mode']>
  | Changed<'grants', boolean>
  | Changed<'listing', Listing>
  | Changed<'class', ToolClass>
  | Changed<'rule', Rule>;

export const KINDS = ['removed', 'changed', 'added'] as const;

function changes<Part extends string, Value>(
  part: Part,
  before: Value[],
  after: Value[],
  keyOf: (value: Value) => string = () => part,
): Changed<Part, Value>[] {
  const byKey = (values: Value[]) => new Map(values.map((value) => [keyOf(value), value]));
  const [old, now] = [byKey(before), byKey(after)];
  return [...new Set([...now.keys(), ...old.keys()])]
    .map((key) => ({ part, before: old.get(key), after: now.get(key) }))
    .filter((change) => canonical(change.before) !== canonical(change.after));
}

/** One listing for each site, so that a change to one site of many shows as just that. */
function bySite(allowlist: Listing[]): Listing[] {
  const sites = new Map<string, Listing[]>();
  for (const listing of allowlist) {
    for (const origin of listing.origins) sites.set(origin, [...(sites.get(origin) ?? []), listing]);
  }
  return [...sites].map(([origin, listings]) => {
    const named = listings.every(({ tools }) => tools) && listings.flatMap(({ tools = [] }) => tools);
    return { origins: [origin], ...(named && { tools: [...new Set(named)].sort() }) };
  });
}

function ruleChanges(before: Rule[], after: Rule[], cause: string): Changed<'rule', Rule>[] {
  const earlier = predecessors(before, after, cause);
  const continued = new Set(earlier.values());
  return [
    ...before.filter((rule) => !continued.has(rule)).map((rule) => ({ part: 'rule' as const, before: rule })),
    ...after
      .map((rule) => ({ part: 'rule' as const, before: earlier.get(rule), after: rule }))
      .filter((change) => canonical(change.before) !== canonical(change.after)),
  ];
}

export function kindOf({ before, after }: RulesetChange): (typeof KINDS)[number] {
  if (before === undefined) return 'added';
  return after === undefined ? 'removed' : 'changed';
}

/** What goes comes first, then what changes. Order means nothing in a ruleset, so moving a rule is no change. */
export function diffRulesets(before: Ruleset, after: Ruleset, cause: string): RulesetChange[] {
  const all: RulesetChange[] = [
    ...changes('mode', [before.mode], [after.mode]),
    ...ruleChanges(before.rules, after.rules, cause),
    ...changes('listing', bySite(before.allowlist), bySite(after.allowlist), ({ origins }) => origins.join()),
    ...changes('class', before.classes, after.classes, ({ origin, tool }) => classKey(origin, tool)),
    ...changes('grants', [!!before.allow_grants], [!!after.allow_grants]),
  ];
  const sorted = KINDS.flatMap((kind) => all.filter((change) => kindOf(change) === kind));
  return [...sorted, ...changes('name', [before.name], [after.name])];
}

/** What a first version is compared with. */
export function emptied(ruleset: Ruleset): Ruleset {
  return { ...ruleset, mode: 'blocklist', rules: [], classes: [], allowlist: [] };
}
