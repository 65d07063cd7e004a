import { type Scan, type Signal, UNREADABLE } from '../protocol/signals';
import type { Risk } from '../protocol/tool';
import type { CallFacts } from './facts';
import { originParts } from './origin-pattern';
import type { CompiledRule } from './policy';
import type { SignalTest } from './rule';
import { anyOrigin } from './scope';
import { both, some, type Truth, truthOf } from './truth';

export type Counter = { key: string; periodMs: number };

function isFromSources({ source }: Signal, { sources, except_sources }: SignalTest): boolean {
  if (source === undefined || !(sources || except_sources)) return true;
  const origin = originParts(source);
  return anyOrigin(sources, true)(origin) && !anyOrigin(except_sources, false)(origin);
}

/** Written with negations, so that a confidence or amount that is no number counts as a finding. */
export function satisfies(signal: Signal, test: SignalTest): boolean {
  const { type, min_confidence = 0, amount_above } = test;
  if (signal.type !== type || signal.confidence < min_confidence || !isFromSources(signal, test)) return false;
  return amount_above === undefined || !((signal.amount ?? Number.NaN) <= amount_above);
}

/** An amount that cannot be read is neither above a threshold nor below it. */
export function signalTruth(test: SignalTest, scans: Scan[]): Truth {
  let [isCovered, isInDoubt] = [false, false];
  for (const { covers, signals } of scans) {
    for (const signal of signals) {
      if (!satisfies(signal, test)) continue;
      if (signal.kind !== UNREADABLE || test.amount_above === undefined) return 'yes';
      isInDoubt = true;
    }
    isCovered ||= covers.includes(test.type);
  }
  return isCovered && !isInDoubt ? 'no' : 'unknown';
}

function signalsTruth(tests: SignalTest[], scans: Scan[]): Truth {
  return some(tests, (test) => signalTruth(test, scans));
}

/** Every condition but the rate: these say which calls the rate counts. */
export function callTruth(
  { risks, signals, comparisons }: CompiledRule,
  risk: Risk,
  { scans, input, given }: Pick<CallFacts, 'scans' | 'input' | 'given'>,
): Truth {
  if (risks && !risks.includes(risk)) return 'no';
  try {
    let truth = signals ? signalsTruth(signals, scans) : 'yes';
    for (const compare of comparisons) {
      if (truth !== 'no') truth = both(truth, input === undefined ? 'unknown' : compare(input, given));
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
