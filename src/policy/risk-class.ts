import { isRiskier, RISKS_ASCENDING } from '../analyzers/risk-order';
import type { Risk } from '../protocol/tool';
import type { PartFacts } from './facts';
import type { Standing } from './policy';

export type Risks = { own: Risk; managed: Risk };

export function higher(a: Risk, b: Risk): Risk {
  return isRiskier(a, b) ? a : b;
}

/** The risks that some input could give to a tool whose definition has this one. */
export function reachableRisks(risk: Risk): Risk[] {
  return RISKS_ASCENDING.slice(RISKS_ASCENDING.indexOf(risk));
}

/**
 * The risk as each ruleset sees it. A class speaks for the tool as defined, so it does not hide what the arguments
 * raised. The person's class never reaches managed rules, and can only raise a managed class.
 */
export function risksSeen(
  { ownClass, managedClass }: Standing,
  { risk, definitionRisk, argumentRisk, dispatches }: Omit<PartFacts, 'tool' | 'scans' | 'input'>,
): Risks {
  const least = argumentRisk ?? (risk === definitionRisk ? 'READ' : risk);
  const classed = (given: Risk) => higher(given, least);
  const managed = managedClass ? classed(managedClass) : dispatches ? least : risk;
  if (!ownClass) return { own: managed, managed };
  return { own: managedClass ? higher(ownClass, managed) : classed(ownClass), managed };
}
