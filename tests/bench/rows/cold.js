import { FLOOR, HATCHWAY, withArms } from '../support/arm.js';
import { atMost, printTimes } from '../support/report.js';
import { takeTurns } from '../support/sampling.js';
import { openShop, timeSearch } from '../support/shop.js';

export const title = 'The first call after the worker has stopped';

/** Leaves the arm's worker stopped and its browser at rest. The hourly alarm may wake it once. */
export async function goCold(arm) {
  for (let tries = 0; tries < 2; tries++) {
    await arm.rest();
    await arm.stopWorker();
    await arm.rest();
    if (!(await arm.isWorkerRunning())) return;
  }
  throw new Error(`The worker of ${arm.name} starts again without a call.`);
}

export function measure({ sites, quick }) {
  return withArms([FLOOR, HATCHWAY], async (arms) => {
    const cases = [];
    for (const arm of arms) {
      const tab = await openShop(arm, sites);
      await timeSearch(tab);
      await arm.ignoreNewWorkers();
      cases.push({ name: arm.name, arm, sample: () => goCold(arm).then(() => timeSearch(tab)) });
    }
    const times = await takeTurns(cases, { rounds: quick ? 4 : 40 });
    const [floor, hatchway] = times;
    printTimes('', times, [floor]);
    return [atMost('first call after a stop, × the floor', hatchway.median / floor.median, 2.2)];
  });
}
