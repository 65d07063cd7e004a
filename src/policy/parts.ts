// A call through a dispatcher has several parts: the tool that is called, and each operation that its input names.
// Rules and classes are looked up for each part, and the strictest outcome counts.
import { UNNAMED } from '../protocol/operation';
import type { Scan } from '../protocol/signals';
import { callTruth } from './conditions';
import type { PartFacts, ResultFacts } from './facts';
import type { CompiledRule, Policy, Standing } from './policy';
import { higher, type Risks, risksSeen } from './risk-class';
import type { Truth } from './truth';

export type Part = {
  facts: PartFacts;
  standing: Standing;
  /** Those for its name, and those that name one of its aliases. All, if its name cannot be read. */
  rules: CompiledRule[];
  /** By itself, after its class. */
  alone: Risks;
  /** As its rules see it. A wrapper is as grave as the gravest thing that it runs. */
  risks: Risks;
};

/** An amount elsewhere in a batch is not this operation's. */
function withoutAmounts(scan: Scan): Scan {
  return {
    ...scan,
    covers: scan.covers.filter((type) => type !== 'input.amount'),
    signals: scan.signals.filter(({ type }) => type !== 'input.amount'),
  };
}

/** The tool that is called comes first. */
export function partsOf(policy: Policy, call: ResultFacts & Pick<PartFacts, 'input'>): [Part, ...Part[]] {
  function partOf(facts: PartFacts): Part {
    const standing = policy.standingOf(call.place, facts.tool);
    const byAlias = (facts.aliases ?? [])
      .flatMap((alias) => policy.standingOf(call.place, alias).rules)
      .filter(({ rule, scope }) => rule.scope?.tools && !scope.exceptsTool(facts.tool.toLowerCase()));
    const named = facts.tool === UNNAMED ? policy.rulesAt(call.place) : byAlias;
    const rules = named.length > 0 ? [...new Set([...standing.rules, ...named])] : standing.rules;
    const alone = risksSeen(standing, facts);
    return { facts, standing, rules, alone, risks: alone };
  }

  const tool = partOf(call);
  if (!call.operations?.length) return [tool];
  const shared = call.scans.map(withoutAmounts);
  const operations = call.operations.map((facts) => partOf({ ...facts, scans: [...facts.scans, ...shared] }));
  const risks = operations.reduce(
    ({ own, managed }, { alone }) => ({ own: higher(own, alone.own), managed: higher(managed, alone.managed) }),
    tool.alone,
  );
  return [{ ...tool, risks }, ...operations.map((part) => (part.facts.dispatches ? { ...part, risks } : part))];
}

export const riskFor = ({ managed }: Pick<CompiledRule, 'managed'>, risks: Risks) =>
  managed ? risks.managed : risks.own;

/** Whether a rule holds for a part, but for its rate. An operation with no name may or may not be one that it names. */
export function truthFor(compiled: CompiledRule, { facts, risks }: Part): Truth {
  if (facts.tool !== UNNAMED || !compiled.rule.scope?.tools)
    return callTruth(compiled, riskFor(compiled, risks), facts);
  return 'unknown';
}
