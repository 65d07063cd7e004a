import { isRiskier } from '../analyzers/risk-order';
import { canonical } from '../protocol/canonical';
import { RISKS, type Risk } from '../protocol/tool';
import { coversRule, isInert } from './covers-rule';
import { coversScope } from './covers-scope';
import { higher } from './risk-class';
import type { Rule } from './rule';
import { classKey, type Ruleset } from './ruleset';

/** All that bears on a verdict. */
function effectOf({ id, scope, when, verdict, passkey, stage = 'block' }: Rule): string {
  return canonical([when?.rate && id, scope, when, verdict, !!passkey, stage]);
}

/** The strictest rule wins, so it does not matter which rule takes over from one that goes. */
function losesRule(before: Ruleset, after: Ruleset): boolean {
  const kept = new Set(after.rules.map(effectOf));
  const byId = new Map(after.rules.map((rule) => [rule.id, rule]));
  const isCovered = (rule: Rule) => [byId.get(rule.id), ...after.rules].some((now) => now && coversRule(now, rule));
  return before.rules.some((rule) => !isInert(rule) && !kept.has(effectOf(rule)) && !isCovered(rule));
}

function repeatsMore(before: Ruleset, after: Ruleset): boolean {
  const repeatable = ({ rules }: Ruleset) =>
    rules.filter(({ repeatable, stage = 'block' }) => repeatable && stage === 'block');
  const old = repeatable(before);
  return repeatable(after).some(({ scope }) => !old.some((rule) => coversScope(rule.scope, scope)));
}

function admitsMore(before: Ruleset, after: Ruleset): boolean {
  if (before.mode === 'blocklist') return false;
  if (after.mode === 'blocklist') return true;
  const kept = new Set(before.allowlist.map(canonical));
  const wasListed = (origin: string, tool: string) =>
    before.allowlist.some((old) => coversScope(old, { origins: [origin], tools: [tool] }));
  return after.allowlist
    .filter((listing) => !kept.has(canonical(listing)))
    .some(({ origins, tools = ['*'] }) => !origins.every((origin) => tools.every((tool) => wasListed(origin, tool))));
}

/** A class may only rise, and no rule may lose sight of the tool by that. Without a class, a tool may have any risk. */
function lowersClass(before: Ruleset, after: Ruleset): boolean {
  const classes = ({ classes }: Ruleset) => new Map(classes.map((c) => [classKey(c.origin, c.tool), c.risk]));
  const [old, now] = [classes(before), classes(after)];
  const tested = after.rules.flatMap((rule) => (rule.when?.risk && !isInert(rule) ? [rule.when.risk] : []));
  // Arguments can raise either class to `least`.
  const isSafe = (from: Risk, to: Risk) =>
    !isRiskier(from, to) &&
    RISKS.every((least) =>
      tested.every((risks) => !risks.includes(higher(from, least)) || risks.includes(higher(to, least))),
    );
  const possible = (risk: Risk | undefined): readonly Risk[] => (risk ? [risk] : RISKS);
  return [...old.keys(), ...now.keys()]
    .filter((key) => old.get(key) !== now.get(key))
    .some((key) => !possible(old.get(key)).every((from) => possible(now.get(key)).every((to) => isSafe(from, to))));
}

const CHECKS = { allowlist: admitsMore, class: lowersClass, rule: losesRule, repeats: repeatsMore };

type Part = keyof typeof CHECKS;

/** The parts of a change of which it cannot be shown that they let nothing through that `before` did not. */
export function looserParts(before: Ruleset, after: Ruleset): Part[] {
  return (Object.keys(CHECKS) as Part[]).filter((part) => CHECKS[part](before, after));
}

export function loosens(before: Ruleset, after: Ruleset): boolean {
  return Object.values(CHECKS).some((check) => check(before, after));
}

/** Whether a rule that denies for a tool's risk would no longer see it, were its class changed. */
export function liftsDenial({ rules }: Ruleset, from: Risk, to: Risk): boolean {
  return rules.some((rule) => {
    const risks = rule.when?.risk ?? [];
    return rule.verdict === 'deny' && !isInert(rule) && risks.includes(from) && !risks.includes(to);
  });
}
