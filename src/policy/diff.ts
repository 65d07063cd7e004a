import { canonical } from '../protocol/canonical';
import type { Rule } from './rule';
import { classKey, type Listing, type Ruleset, type ToolClass } from './ruleset';

/** Only `after` is an addition, only `before` a removal. */
type Changed<Part extends string, Value> = { part: Part; before?: Value; after?: Value };

export type RulesetChange =
  | Changed<'name', string>
  | Changed<'mode', Ruleset['mode']>
  | Changed<'listing', Listing>
  | Changed<'class', ToolClass>
  | Changed<'rule', Rule>;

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

/** Order means nothing in a ruleset, so moving a rule is no change. */
export function diffRulesets(before: Ruleset, after: Ruleset): RulesetChange[] {
  return [
    ...changes('name', [before.name], [after.name]),
    ...changes('mode', [before.mode], [after.mode]),
    ...changes('listing', before.allowlist, after.allowlist, canonical),
    ...changes('rule', before.rules, after.rules, ({ id }) => id),
    ...changes('class', before.classes, after.classes, ({ origin, tool }) => classKey(origin, tool)),
  ];
}
