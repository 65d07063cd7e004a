import { canonical } from '../protocol/canonical';
import { strictness } from './match';
import { isResultRule, type Rule, type Scope, type SignalTest } from './rule';
import { classKey, type Listing, type Ruleset } from './ruleset';

/** An absent list stands for everything. */
function includesAll<Item>(wide: Item[] | undefined, narrow: Item[] | undefined): boolean {
  if (!wide || !narrow) return !wide;
  const items = new Set(wide);
  return narrow.every((item) => items.has(item));
}

function coversScope(wide: Scope = {}, narrow: Scope = {}): boolean {
  return (
    includesAll(wide.origins, narrow.origins) &&
    includesAll(wide.tools, narrow.tools) &&
    includesAll(wide.frames, narrow.frames) &&
    includesAll(narrow.except_origins ?? [], wide.except_origins ?? []) &&
    includesAll(narrow.except_tools ?? [], wide.except_tools ?? [])
  );
}

function coversSignal(wide: SignalTest, narrow: SignalTest): boolean {
  return (
    wide.type === narrow.type &&
    (wide.min_confidence ?? 0) <= (narrow.min_confidence ?? 0) &&
    (wide.amount_above ?? -Infinity) <= (narrow.amount_above ?? -Infinity)
  );
}

/** Dropping a condition is not taken as tightening: an ask left with only a risk could be answered by a grant. */
function coversConditions({ when: wide = {} }: Rule, { when: narrow = {} }: Rule): boolean {
  const signalsCovered = narrow.signals
    ? narrow.signals.every((test) => wide.signals?.some((wider) => coversSignal(wider, test)))
    : !wide.signals;
  const isRestEqual = canonical([wide.arguments, wide.rate]) === canonical([narrow.arguments, narrow.rate]);
  return signalsCovered && isRestEqual && includesAll(wide.risk, narrow.risk);
}

function force({ verdict, stage = 'block' }: Rule): number {
  if (stage === 'shadow' || stage === 'paused') return 0;
  if (verdict === 'redact' || verdict === 'withhold') return stage === 'warn' ? 0 : 1 + Number(verdict === 'withhold');
  return Math.min(strictness(verdict), strictness(stage === 'warn' ? 'warn' : 'deny'));
}

function isKept(before: Rule, after: Rule | undefined): boolean {
  // An allow rule with conditions warns when it is indeterminate, so it has to stay too.
  const isInert = force(before) === 0 && !(before.verdict === 'allow' && before.when);
  if (isInert) return true;
  if (!after || isResultRule(before) !== isResultRule(after) || (before.passkey && !after.passkey)) return false;
  if (force(after) === 0) return canonical(before) === canonical(after);
  return force(after) >= force(before) && coversScope(after.scope, before.scope) && coversConditions(after, before);
}

function admitsMore(before: Ruleset, after: Ruleset): boolean {
  if (before.mode === 'blocklist') return false;
  const wasListed = (listing: Listing) => before.allowlist.some((old) => coversScope(old, listing));
  return after.mode === 'blocklist' || !after.allowlist.every(wasListed);
}

/** Only a move to the top class can be proved safe, and only if no rule would lose sight of the tool there. */
function lowersClass(before: Ruleset, after: Ruleset): boolean {
  const classes = ({ classes }: Ruleset) => new Map(classes.map((c) => [classKey(c.origin, c.tool), c.risk]));
  const [old, now] = [classes(before), classes(after)];
  const isTopStrictest = after.rules.every(({ when }) => when?.risk?.includes('CONSEQUENTIAL') ?? true);
  const changed = [...old.keys(), ...now.keys()].filter((key) => old.get(key) !== now.get(key));
  return changed.some((key) => !isTopStrictest || now.get(key) !== 'CONSEQUENTIAL');
}

/** True unless it can be shown that `after` lets nothing through that `before` did not. */
export function loosens(before: Ruleset, after: Ruleset): boolean {
  const byId = ({ rules }: Ruleset) => new Map(rules.map((rule) => [rule.id, rule]));
  const [old, now] = [byId(before), byId(after)];
  return (
    admitsMore(before, after) ||
    lowersClass(before, after) ||
    before.rules.some((rule) => !isKept(rule, now.get(rule.id))) ||
    after.rules.some((rule) => rule.repeatable && canonical(rule) !== canonical(old.get(rule.id)))
  );
}
