import { HATCHWAY, withArms } from '../support/arm.js';
import { atMost, printTimes } from '../support/report.js';
import { takeTurns } from '../support/sampling.js';
import { timeCall, toolPage } from '../support/shop.js';
import { goCold } from './cold.js';

export const title = 'The first call to a new tool, with the worker stopped and the model not loaded';

/** Words alone do not settle this one, so the encoder runs. */
const TOOL = {
  name: 'shelf_focus',
  description: 'Brings one product of the shelf into view and highlights it, so that the shopper can take a look.',
};

export function measure({ sites, quick }) {
  return withArms([HATCHWAY], async ([arm]) => {
    await arm.ignoreNewWorkers();
    /** From the registration, which starts the load, so that none of it is hidden. */
    async function sample() {
      const tab = await arm.visit(toolPage(sites, [TOOL], { waits: true }));
      await goCold(arm);
      const start = performance.now();
      await Promise.all([tab.evaluate('register()'), tab.lists([TOOL.name])]);
      await timeCall(tab, TOOL.name, {});
      const ms = performance.now() - start;
      await tab.close();
      return ms;
    }
    const times = await takeTurns([{ name: arm.name, arm, sample }], { rounds: quick ? 3 : 15 });
    printTimes('', times, []);
    return [atMost('first call to a new tool, ms', times[0].median, 1000)];
  });
}
