import { FLOOR, HATCHWAY, NONE, withArms } from '../support/arm.js';
import { atMost, printTimes } from '../support/report.js';
import { takeTurns } from '../support/sampling.js';
import { openShop, timeSearch } from '../support/shop.js';

export const title = 'An allowed call';

export function measure({ sites, quick }) {
  return withArms([NONE, FLOOR, HATCHWAY], async (arms) => {
    const cases = [];
    for (const arm of arms) {
      const tab = await openShop(arm, sites);
      cases.push({ name: arm.name, arm, sample: () => timeSearch(tab) });
    }
    const times = await takeTurns(cases, quick ? { rounds: 4, burst: 25 } : { rounds: 40, burst: 50, warmUp: 300 });
    const [none, floor, hatchway] = times;
    printTimes('', times, [none, floor]);
    return [atMost('allowed call, × the floor', hatchway.median / floor.median, 1.4)];
  });
}
