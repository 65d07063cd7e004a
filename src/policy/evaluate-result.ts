import type { Signal } from '../protocol/signals';
import { callTruth, satisfies } from './conditions';
import type { ResultFacts } from './facts';
import type { Policy } from './policy';
import { risksSeen } from './risk-class';
import { isResultRule, type Rule } from './rule';

type Delivery = 'deliver' | 'redact' | 'withhold';
type ResultMatch = { id: string; delivery: Delivery; managed: boolean; indeterminate: boolean; rule: Rule };

export type ResultRuling = {
  delivery: Delivery;
  /** The strictest first. */
  matched: ResultMatch[];
  shadowed: string[];
  /** The findings that the matching redact rules name. */
  toRedact: Signal[];
};

const DELIVERIES: Delivery[] = ['deliver', 'redact', 'withhold'];

/** Nobody can be asked about a result, and what was not scanned cannot be redacted: so doubt withholds. */
function deliveryOf({ verdict, stage }: Rule, indeterminate: boolean): Delivery {
  if (stage === 'warn') return 'deliver';
  return verdict === 'redact' && !indeterminate ? 'redact' : 'withhold';
}

function byPrecedence(a: ResultMatch, b: ResultMatch): number {
  const stricter = DELIVERIES.indexOf(b.delivery) - DELIVERIES.indexOf(a.delivery);
  return stricter || Number(b.managed) - Number(a.managed) || (a.id < b.id ? -1 : 1);
}

export function evaluateResult(policy: Policy, facts: ResultFacts): ResultRuling {
  const standing = policy.standingOf(facts.place, facts.tool);
  const risks = risksSeen(standing, facts);
  const matched: ResultMatch[] = [];
  const shadowed: string[] = [];
  for (const compiled of standing.rules) {
    const { rule, managed } = compiled;
    if (!isResultRule(rule)) continue;
    const truth = callTruth(compiled, managed ? risks.managed : risks.own, { ...facts, input: undefined });
    if (truth === 'no') continue;
    const indeterminate = truth === 'unknown';
    if (rule.stage === 'shadow') shadowed.push(rule.id);
    else matched.push({ id: rule.id, delivery: deliveryOf(rule, indeterminate), managed, indeterminate, rule });
  }
  matched.sort(byPrecedence);

  const tests = matched.flatMap(({ delivery, rule }) => (delivery === 'redact' && rule.when?.signals) || []);
  const found = tests.length > 0 ? facts.receipts.flatMap((receipt) => receipt.signals) : [];
  const isBroken = policy.managed !== undefined && 'error' in policy.managed;
  return {
    delivery: isBroken ? 'withhold' : (matched[0]?.delivery ?? 'deliver'),
    matched,
    shadowed: shadowed.sort(),
    toRedact: found.filter((signal) => tests.some((test) => satisfies(signal, test))),
  };
}
