import type { GateRefusal } from '../protocol/gate-refusals';
import { LIMITS } from '../protocol/limits';
import { createRateWindow } from '../protocol/rate-window';
import type { WorkerLink } from './worker-link';

/** How many of a document's calls may be with the worker at once. The rest of a flood waits here, in its own tab. */
const IN_FLIGHT = 16;

export function createThrottle(link: WorkerLink) {
  const admit = createRateWindow(LIMITS.callsPerSitePerMinute);
  const queue = new Set<() => void>();
  const refused = new Map<GateRefusal, { name: string; count: number }>();
  let inFlight = 0;

  function tellRefusals(): void {
    for (const [code, { name, count }] of refused) link.tell({ type: 'refused', name, code, count });
    refused.clear();
  }

  return {
    admit: () => admit(Date.now()),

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

    /** Refusals reach the log in bulk, under the name of the first tool refused. */
    noteRefusal(name: string, code: GateRefusal): void {
      if (!refused.size) setTimeout(tellRefusals, 100);
      const tally = refused.get(code) ?? { name, count: 0 };
      tally.count++;
      refused.set(code, tally);
    },
  };
}
