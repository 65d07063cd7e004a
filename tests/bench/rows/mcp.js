import { temporaryUser } from '../../browser/support/mcp-client.js';
import { HATCHWAY, withArms } from '../support/arm.js';
import { atMost, printTimes } from '../support/report.js';
import { takeTurns } from '../support/sampling.js';
import { openShop, timeSearch } from '../support/shop.js';
import { until } from '../support/waiting.js';

export const title = 'An allowed call through hatchway mcp';

/** Like a tab of the benchmark's, but called with the SDK's client. */
async function throughMcp(agent) {
  const { tab } = await until(async () => (await agent.use('list_tabs')).tabs?.[0], 'the tab');
  return {
    async call(name, input) {
      const start = performance.now();
      const value = await agent.call(tab, name, input);
      return { ms: performance.now() - start, value };
    },
  };
}

export async function measure({ sites, quick }) {
  const user = temporaryUser();
  const agent = await user.agent('bench');
  try {
    return await withArms([{ ...HATCHWAY, userDataDir: user.userDataDir }], async ([arm]) => {
      await user.run('connect', '--user-data-dir', user.userDataDir, '--id', arm.extensionId);
      await arm.inPanel(async ({ command, state }) => {
        await until(async () => (await agent.use('list_tabs')).code, 'the host');
        const { id } = await until(async () => (await state())?.pairings[0], 'the pairing');
        await command({ type: 'pair_agent', id });
      });
      const ways = { CDP: await openShop(arm, sites), 'hatchway mcp': await throughMcp(agent) };
      const cases = Object.entries(ways).map(([name, tab]) => ({ name, arm, sample: () => timeSearch(tab) }));
      const times = await takeTurns(cases, quick ? { rounds: 4, burst: 25 } : { rounds: 30, burst: 50, warmUp: 300 });
      const [cdp, mcp] = times;
      printTimes('', times, [cdp]);
      return [atMost('call through hatchway mcp, × through CDP', mcp.median / cdp.median, 1.5)];
    });
  } finally {
    await agent.close();
    user.remove();
  }
}
