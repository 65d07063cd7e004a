// The typed evidence of a logged call: all that drafting and tuning may look at.
import type { Decision } from '../log/format/event';
import { forEachLeaf, type Json } from '../protocol/json';
import type { Signal, SignalType } from '../protocol/signals';
import { cutsOf } from './cuts';
import type { LabelledCall } from './labels';

const MOST_ARGUMENTS = 32;
/** One word, such as a status, a currency or an address. Anything longer is prose. */
const TOKEN = /^[\w.@+:/-]{1,64}$/;

export function signalsOf({ receipts }: Pick<Decision, 'receipts'>, type?: SignalType): Signal[] {
  return receipts.flatMap(({ signals }) => signals.filter((signal) => !type || signal.type === type));
}

/** The greatest amount or confidence among a call's signals of one type. */
export function peakOf(decision: Decision, type: SignalType, field: 'amount' | 'confidence'): number | undefined {
  const values = signalsOf(decision, type).flatMap((signal) => signal[field] ?? []);
  return values.length > 0 ? values.reduce((a, b) => Math.max(a, b)) : undefined;
}

/** The arguments that are numbers, switches or single words, by JSON Pointer. */
export function typedArguments(input: Json | undefined): Map<string, string | number | boolean> {
  const found = new Map<string, string | number | boolean>();
  forEachLeaf(input ?? null, (value, path) => {
    if (value === null || found.size >= MOST_ARGUMENTS || path === '' || path.includes('*')) return;
    if (typeof value !== 'string' || TOKEN.test(value)) found.set(path, value);
  });
  return found;
}

/** The thresholds worth trying on one number of each call. */
export function cutsOn(calls: LabelledCall[], read: (decision: Decision) => unknown): number[] {
  return cutsOf(
    calls.flatMap(({ decision, label }) => {
      const value = read(decision);
      return typeof value === 'number' ? [{ value, label }] : [];
    }),
  );
}

/** What occurs at least `least` times, the commonest first. */
export function commonest<Item>(items: Item[], least: number): Item[] {
  const counts = new Map<string, { item: Item; count: number }>();
  for (const item of items) {
    const key = JSON.stringify(item);
    counts.set(key, { item, count: (counts.get(key)?.count ?? 0) + 1 });
  }
  const often = [...counts.values()].filter(({ count }) => count >= least);
  return often.sort((a, b) => b.count - a.count).map(({ item }) => item);
}
