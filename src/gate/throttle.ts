import { LIMITS } from '../protocol/limits';
import type { WorkerLink } from './worker-link';

/** How many of a document's calls may be with the worker at once. The rest of a flood waits here, in its own tab. */
const IN_FLIGHT = 16;

export function createThrottle(link: WorkerLink) {
  const queue = new Set<() => void>();
  let inFlight = 0;
  let refused = 0;
  let minuteEnds = 0;
  let calls = 0;

  return {
    /** A coarse copy of the worker's limit, to spare it a flood. Calls past it reach the log in bulk. */
    admit(name: string): boolean {
      if (Date.now() > minuteEnds) [minuteEnds, calls] = [Date.now() + 60_000, 0];
      if (++calls <= LIMITS.callsPerSitePerMinute) return true;
      if (refused++) return false;
      setTimeout(() => {
        link.tell({ type: 'flood', name, count: refused });
        refused = 0;
      }, 100);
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
