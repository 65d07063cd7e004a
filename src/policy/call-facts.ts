import { inspectAmounts } from '../analyzers/amounts';
import { assessPart, type Call, type Part, riskOfName } from '../analyzers/call';
import type { RiskScan, Scan, Signal } from '../protocol/signals';
import type { CallFacts, PartFacts } from './facts';
import type { Ruling } from './ruling';

/** What the analyzers have made of the parts of a call, which may have taken time. */
export type Findings = {
  /** For the definition of the tool that is called. */
  risk: RiskScan;
  scans: Scan[];
  /** For an operation's definition or, if the page has not registered it, for its name. */
  riskOf(operation: string): RiskScan | undefined;
  /** What a registered operation brings to a call, as it would if it were called itself. */
  scansOf(operation: Part, index: number): Scan[];
};

export type Analyzed = {
  facts: Pick<CallFacts, keyof PartFacts | 'operations'>;
  /** For the tool that is called, after its own arguments. */
  risk: RiskScan;
  /** Why each operation has its risk. */
  reasons: string[];
};

function partFacts<Base extends Pick<RiskScan, 'risk' | 'confidence' | 'reason'>>(
  part: Part,
  base: Base,
  scans: Scan[],
) {
  const { found, argumentRisk } = assessPart(part, base);
  const { definition, input, given, aliases, dispatches } = part;
  const facts: PartFacts = {
    tool: definition.name,
    risk: found.risk,
    definitionRisk: base.risk,
    scans,
    input,
    ...(argumentRisk && { argumentRisk }),
    ...(dispatches && { dispatches }),
    ...(aliases.length > 0 && { aliases }),
    ...(given !== input && { given }),
  };
  return { facts, found };
}

/** Puts what the analyzers found into the typed facts that rules are evaluated on. */
export function factsOfCall(call: Call, findings: Findings): Analyzed {
  const { facts, found: risk } = partFacts(call.tool, findings.risk, findings.scans);
  const operations = call.operations.map((part, at) => {
    const { name } = part.definition;
    const analyzed = findings.riskOf(name);
    const base = part.isRegistered && analyzed ? analyzed : riskOfName(name, analyzed);
    const { facts, found } = partFacts(part, base, [inspectAmounts(part.input, ''), ...findings.scansOf(part, at)]);
    return { facts: part.isRegistered ? { ...facts, registered: true } : facts, found };
  });
  return {
    facts: operations.length > 0 ? { ...facts, operations: operations.map((operation) => operation.facts) } : facts,
    risk,
    reasons: operations.map(({ found }) => found.reason),
  };
}

/** Why a call has the risk that the rules saw: the reason of the part that has it, unless a class set it. */
export function riskReasonOf({ facts, risk, reasons }: Analyzed, ruling: Ruling): string | undefined {
  const at = facts.operations?.findIndex((operation, at) => {
    return !operation.dispatches && operation.risk === ruling.risk && ruling.operationRisks[at] === ruling.risk;
  });
  return reasons[at ?? -1] ?? (risk.risk === ruling.risk ? risk.reason : undefined);
}

/** All findings on a call. An operation's have no place, since theirs is one within its own arguments. */
export function signalsOf({ scans, operations = [] }: Analyzed['facts']): Signal[] {
  const added = operations
    .flatMap((operation) => operation.scans.flatMap(({ signals }) => signals))
    .filter(({ type }) => type !== 'input.amount')
    .map(({ type, kind, confidence }): [string, Signal] => [`${type} ${kind}`, { type, kind, confidence }]);
  return [...scans.flatMap(({ signals }) => signals), ...new Map(added).values()];
}
