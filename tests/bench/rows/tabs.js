import { FLOOR, HATCHWAY, NONE, withArms } from '../support/arm.js';
import { atLeast, atMost, printTable, printTimes } from '../support/report.js';
import { repeat, summarise, takeTurns } from '../support/sampling.js';
import { openShop, timeSearch } from '../support/shop.js';

const TABS = 20;

export const title = '20 tabs calling at once';

/** Each call owes the log one decision and one outcome, in an unbroken chain. */
function countLost(events, calls) {
  const decisions = events.filter(({ kind, action }) => kind === 'decision' && action === 'run');
  const executed = new Set(events.filter(({ status }) => status === 'EXECUTED').map(({ call }) => call));
  const answered = decisions.filter(({ seq }) => executed.has(seq));
  const breaks = events.filter((event, at) => at > 0 && event.prev !== events[at - 1].hash);
  console.log(`  ${calls} calls; the log has ${decisions.length} decisions and ${answered.length} outcomes of them.\n`);
  return Math.abs(calls - decisions.length) + Math.abs(calls - answered.length) + breaks.length;
}

/** Every tab is a site of its own, which keeps each far below the limit on calls a minute. */
async function caseOf(arm, sites, callsPerTab) {
  const tabs = await Promise.all(Array.from({ length: TABS }, () => openShop(arm, sites)));
  const batches = [];
  async function sample() {
    const start = performance.now();
    const times = await Promise.all(tabs.map((tab) => repeat(callsPerTab, () => timeSearch(tab))));
    batches.push(times.flat());
    return (TABS * callsPerTab * 1000) / (performance.now() - start);
  }
  return { name: arm.name, arm, sample, batches };
}

export function measure({ sites, quick }) {
  return withArms([NONE, FLOOR, HATCHWAY], async (arms) => {
    const cases = [];
    for (const arm of arms) cases.push(await caseOf(arm, sites, quick ? 5 : 50));
    const rates = await takeTurns(cases, { rounds: quick ? 2 : 9 });
    const [, floor, hatchway] = rates;
    printTable([
      ['', 'median calls a second', '× floor'],
      ...rates.map(({ name, median }) => [name, median, median / floor.median]),
    ]);
    const times = cases.map(({ name, batches }) => summarise(name, batches.slice(1).flat()));
    printTimes('one call', times, [times[1]]);
    const { arm, batches } = cases[2];
    const events = await arm.inPanel(({ table }) => table('events'));
    return [
      atLeast("20 tabs, × the floor's throughput", hatchway.median / floor.median, 1),
      atMost('20 tabs, events lost', countLost(events, batches.flat().length), 0),
    ];
  });
}
