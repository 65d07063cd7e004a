import type { Receipt, Signal } from '../protocol/signals';
import type { Risk } from '../protocol/tool';
import type { CallFacts } from './facts';
import type { CompiledRule } from './policy';
import type { SignalTest } from './rule';
import { both, some, type Truth, truthOf } from './truth';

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

function signalsTruth(tests: SignalTest[], receipts: Receipt[]): Truth {
  return some(tests, (test) => signalTruth(test, receipts));
}

/** Every condition but the rate: these say which calls the rate counts. */
export function callTruth(
  { risks, signals, comparisons }: CompiledRule,
  risk: Risk,
  { receipts, input }: Pick<CallFacts, 'receipts' | 'input'>,
): Truth {
  if (risks && !risks.includes(risk)) return 'no';
  try {
    let truth = signals ? signalsTruth(signals, receipts) : 'yes';
    for (const compare of comparisons) {
      if (truth !== 'no') truth = both(truth, input === undefined ? 'unknown' : compare(input));
    }
    return truth;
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
