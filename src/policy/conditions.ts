import type { Receipt, Signal } from '../protocol/signals';
import type { Risk } from '../protocol/tool';
import type { CallFacts } from './facts';
import type { CompiledRule } from './policy';
import type { SignalTest } from './rule';
import { every, some, type Truth, truthOf } from './truth';

export type Counter = { key: string; periodMs: number };

/** Written with negations, so that a confidence or amount that is no number counts as a finding. */
export function satisfies(signal: Signal, { type, min_confidence = 0, amount_above }: SignalTest): boolean {
  if (signal.type !== type || signal.confidence < min_confidence) return false;
  return amount_above === undefined || !((signal.amount ?? Number.NaN) <= amount_above);
}

export function signalTruth(test: SignalTest, receipts: Receipt[]): Truth {
  let truth: Truth = 'unknown';
  for (const { covers, signals } of receipts) {
    for (const signal of signals) if (satisfies(signal, test)) return 'yes';
    if (covers.includes(test.type)) truth = 'no';
  }
  return truth;
}

/** Every condition but the rate: these say which calls the rate counts. */
export function callTruth(
  { rule: { when }, comparisons }: CompiledRule,
  risk: Risk,
  { receipts, input }: Pick<CallFacts, 'receipts' | 'input'>,
): Truth {
  if (when?.risk && !when.risk.includes(risk)) return 'no';
  try {
    const signals = when?.signals ? some(when.signals, (test) => signalTruth(test, receipts)) : 'yes';
    if (signals === 'no') return 'no';
    const values = every(comparisons, (compare) => compare(input));
    return values === 'yes' ? signals : values;
  } catch {
    return 'unknown';
  }
}

export function rateTruth(calls: number, { key, periodMs }: Counter, { recentCalls }: CallFacts): Truth {
  try {
    const count = recentCalls(key, periodMs);
    return count >= 0 ? truthOf(count >= calls) : 'unknown';
  } catch {
    return 'unknown';
  }
}
