// What an admin's locks leave of the person's choices about the log.
import type { Locks } from '../../protocol/team';
import { DEFAULT_KEEPING, type Keeping, keepsLess } from './keeping';

/** Erasing would be a way round the least retention, so that forbids it too. */
export function mayErase({ isLogLocked, leastDays }: Locks): boolean {
  return !isLogLocked && leastDays === undefined;
}

/** The lock also lifts a choice that the person made before it, to the default. */
export function keepingInForce(chosen: Keeping, { isLogLocked, leastDays = 0 }: Locks): Keeping {
  const { inputs, results, days, siteMegabytes } = isLogLocked ? DEFAULT_KEEPING : chosen;
  return {
    inputs,
    results,
    days: chosen.days === null || days === null ? null : Math.max(chosen.days, days, leastDays),
    siteMegabytes: Math.max(chosen.siteMegabytes, siteMegabytes),
  };
}

export function mayKeep(next: Keeping, chosen: Keeping, locks: Locks): boolean {
  if (locks.isLogLocked) return !keepsLess(next, keepingInForce(chosen, locks));
  return (next.days ?? Infinity) >= (locks.leastDays ?? 0);
}
