import { setTimeout as sleep } from 'node:timers/promises';
import { HATCHWAY, NONE, withArms } from '../support/arm.js';
import { atMost, printTable } from '../support/report.js';
import { repeat } from '../support/sampling.js';
import { openShop, timeSearch } from '../support/shop.js';
import { importSource } from '../support/source.js';

const { LIMITS } = await importSource('src/protocol/limits.ts');

const READINGS = 10;
const BURST = 100;
/** A burst lasts at least this long, which keeps the site a tenth under its limit. */
const BURST_MS = (BURST * 60_000) / (LIMITS.callsPerSitePerMinute * 0.9);
/** Less than the smallest object that a call could leave behind, with its entry in a collection. */
const LEVEL_BYTES_PER_CALL = 20;
const MB = 1_000_000;

export const title = '50,000 calls in one tab';

/** What is left after a forced collection: JavaScript objects, their buffers, and the browser's objects behind them. */
async function liveBytes(session) {
  await repeat(2, () => session.send('HeapProfiler.collectGarbage'));
  const { usedSize, embedderHeapUsedSize = 0, backingStorageSize = 0 } = await session.send('Runtime.getHeapUsage');
  return usedSize + embedderHeapUsedSize + backingStorageSize;
}

/** A worker that stopped on the way would start with an empty heap, and hide a leak. */
async function readWorker(session) {
  const { result } = await session.send('Runtime.evaluate', { expression: 'performance.timeOrigin' });
  return { worker: await liveBytes(session), started: result.value };
}

export function measure({ sites, quick }) {
  return withArms([NONE, HATCHWAY], async ([none, hatchway]) => {
    const tabs = [await openShop(none, sites), await openShop(hatchway, sites)];
    const step = (quick ? 1000 : 50_000) / READINGS;
    const burst = () => Promise.all([sleep(BURST_MS), ...tabs.map((tab) => repeat(BURST, () => timeSearch(tab)))]);
    const readings = [];
    for (let at = 0; at <= READINGS; at++) {
      if (at) await repeat(step / BURST, burst);
      await hatchway.rest();
      const [bare, page] = await Promise.all(tabs.map(({ session }) => liveBytes(session)));
      readings.push({ calls: at * step, bare, page, ...(await hatchway.inWorker(readWorker)) });
    }
    if (new Set(readings.map(({ started }) => started)).size > 1) throw new Error('The worker stopped on the way.');

    // The page and its isolated world share one heap, so Hatchway's part is the difference from a bare page.
    printTable([
      ['calls', 'worker MB', 'page and isolated world MB', 'page, no extension MB', 'difference MB'],
      ...readings.map(({ calls, worker, page, bare }) => [
        String(calls),
        ...[worker, page, bare, page - bare].map((bytes) => bytes / MB),
      ]),
    ]);
    const [half, last] = [readings[READINGS / 2], readings[READINGS]];
    const level = (name, bytes) =>
      atMost(
        `${name} memory, bytes a call in the second half`,
        (bytes(last) - bytes(half)) / (last.calls - half.calls),
        LEVEL_BYTES_PER_CALL,
      );
    return [level('worker', ({ worker }) => worker), level('page', ({ page, bare }) => page - bare)];
  });
}
