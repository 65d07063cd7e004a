import type { Signal } from '../protocol/signals';
import { satisfies } from './conditions';
import type { ResultFacts } from './facts';
import { partsOf, truthFor } from './parts';
import type { Policy } from './policy';
import { isResultRule, type Rule } from './rule';
import { some } from './truth';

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
  const parts = partsOf(policy, { ...facts, input: undefined });
  const matched: ResultMatch[] = [];
  const shadowed: string[] = [];
  for (const compiled of new Set(parts.flatMap(({ rules }) => rules.filter(({ rule }) => isResultRule(rule))))) {
    const { rule, managed } = compiled;
    const truth = some(parts, (part) => (part.rules.includes(compiled) ? truthFor(compiled, part) : 'no'));
    if (truth === 'no') continue;
    const indeterminate = truth === 'unknown';
    if (rule.stage === 'shadow') shadowed.push(rule.id);
    else matched.push({ id: rule.id, delivery: deliveryOf(rule, indeterminate), managed, indeterminate, rule });
  }
  matched.sort(byPrecedence);

  const tests = matched.flatMap(({ delivery, rule }) => (delivery === 'redact' && rule.when?.signals) || []);
  const found = tests.length > 0 ? facts.scans.flatMap((scan) => scan.signals) : [];
  const isBroken = policy.managed !== undefined && 'error' in policy.managed;
  return {
    delivery: isBroken ? 'withhold' : (matched[0]?.delivery ?? 'deliver'),
    matched,
    shadowed: shadowed.sort(),
    toRedact: found.filter((signal) => tests.some((test) => satisfies(signal, test))),
  };
}
