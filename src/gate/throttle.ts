import { LIMITS } from '../protocol/limits';
import type { WorkerLink } from './worker-link';

/** How many of a document's calls may be with the worker at once. The rest of a flood waits here, in its own tab. */
const IN_FLIGHT = 16;
/** A page can make up any number of names, so further ones are counted together. */
const NAMED = 100;

export function createThrottle(link: WorkerLink) {
  const queue = new Set<() => void>();
  let inFlight = 0;
  const refused = new Map<string, number>();
  let minuteEnds = 0;
  let calls = 0;

  function tellRefused(): void {
    for (const [name, count] of refused) link.tell({ type: 'flood', name, count });
    refused.clear();
  }

  return {
    /** A coarse copy of the worker's limit, to spare it a flood. Calls past it reach the log in bulk. */
    admit(name: string): boolean {
      // Not the computer's clock, which can be set back.
      if (performance.now() > minuteEnds) [minuteEnds, calls] = [performance.now() + 60_000, 0];
      if (++calls <= LIMITS.callsPerSitePerMinute) return true;
      if (!refused.size) setTimeout(tellRefused, 100);
      const counted = refused.has(name) || refused.size < NAMED ? name : '';
      refused.set(counted, (refused.get(counted) ?? 0) + 1);
      return false;
    },

    /** Calls start in the order in which they were made. */
    async inTurn<T>(work: () => Promise<T>): Promise<T> {
      if (inFlight < IN_FLIGHT) inFlight++;
      else await new Promise<void>((resolve) => queue.add(resolve));
      try {
        return await work();
      } finally {
        const [next] = queue;
        if (next) queue.delete(next);
        else inFlight--;
        next?.();
      }
    },
  };
}
