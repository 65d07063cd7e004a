import { childPath } from '../protocol/json';
import type { Signal } from '../protocol/signals';
import { findCardNumbers } from './card-numbers';
import { findSecrets } from './secrets';
import type { Role, Spot } from './texts';

const MOST_OF_A_TYPE = 16;
const LONGEST_KEY = 64;
const LONGEST_PATH = 512;

/** A path goes into the log, so it stops short of a key that is itself a secret, an address or prose. */
function isNameable(step: string | number): boolean {
  if (typeof step === 'number') return true;
  if (step.length > LONGEST_KEY || /[@\p{C}]|\s.*\s.*\s|\d{9}/u.test(step)) return false;
  return findSecrets(step).length === 0 && findCardNumbers(step).length === 0;
}

/** The JSON Pointer of the steps, as far as it can be logged. */
export function loggablePath(steps: (string | number)[]): { path: string; whole: boolean } {
  let path = '';
  for (const step of steps) {
    if (!isNameable(step) || path.length > LONGEST_PATH) return { path, whole: false };
    path = childPath(path, step);
  }
  return { path, whole: true };
}

function placed({ span, ...signal }: Signal, spot: Spot, role: Role): Signal {
  const steps = [];
  const end = spot.anchor ?? (role === 'key' ? spot.parent : spot);
  for (let at = end; at?.parent; at = at.parent) steps.push(at.step);
  const { path, whole } = loggablePath(steps.reverse());
  return span && whole && end === spot && role === 'string' ? { ...signal, path, span } : { ...signal, path };
}

const weight = (signal: Signal) => (signal.amount === undefined ? signal.confidence : Math.abs(signal.amount));

/**
 * Collects a bounded number of signals. The bound is for each type, and a full list still takes a surer signal
 * or a larger amount, so padding cannot hide what a rule would match.
 */
export class SignalList {
  readonly #byType = new Map<string, { signal: Signal; spot: Spot; role: Role }[]>();

  add(signal: Signal, spot: Spot, role: Role): void {
    const kept = this.#byType.get(signal.type) ?? [];
    this.#byType.set(signal.type, kept);
    // Text within a string of JSON is seen twice: as it is written, and parsed.
    const isRepeat = (other: (typeof kept)[number]) =>
      other.signal.kind === signal.kind &&
      other.signal.source === signal.source &&
      weight(other.signal) >= weight(signal) &&
      (other.spot === spot ? overlaps(other.signal, signal) : spot.layer > 0 && other.spot === spot.anchor);
    if (kept.some(isRepeat)) return;
    // Rules and trusts go by the site that data came from, so each such site keeps a signal.
    const isOfOtherSite = (other: Signal) => signal.type === 'input.carried_data' && other.source !== signal.source;
    const rivals = kept.filter((other) => other.signal.kind === signal.kind && !isOfOtherSite(other.signal));
    if (kept.length < MOST_OF_A_TYPE || rivals.length === 0) kept.push({ signal, spot, role });
    else {
      const weakest = rivals.reduce((a, b) => (weight(b.signal) <= weight(a.signal) ? b : a));
      if (weight(signal) > weight(weakest.signal)) Object.assign(weakest, { signal, spot, role });
    }
  }

  signals(): Signal[] {
    return [...this.#byType.values()].flat().map(({ signal, spot, role }) => placed(signal, spot, role));
  }
}

function overlaps({ span: a }: Signal, { span: b }: Signal): boolean {
  return a !== undefined && b !== undefined && a[0] < b[1] && b[0] < a[1];
}
