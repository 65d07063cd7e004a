import { FLOOR, HATCHWAY, NONE, withArms } from '../support/arm.js';
import { atMost, printTimes } from '../support/report.js';
import { summarise, takeTurns } from '../support/sampling.js';
import { catalogOf, findSearch, toolPage } from '../support/shop.js';

const TOOLS = 400;
const ROUTING_TOOLS = ['hatchway_get_context', 'hatchway_find_capabilities', 'hatchway_invoke_capability'];

export const title = 'Registering 400 tools, until the agent can list them';

/**
 * A visit ends when every registration has settled and the agent's list is whole: the site's 400 tools or, in a routed
 * document, the tools that reach them. There the time until a first search has answered is noted as well.
 */
async function timeVisit(arm, { url, names }, searches) {
  const tab = await arm.visit(url);
  await arm.rest();
  const start = performance.now();
  await Promise.all([tab.evaluate('register()'), tab.lists(searches ? ROUTING_TOOLS : names)]);
  const ms = performance.now() - start;
  if (searches) await findSearch(tab).then(() => searches.push(performance.now() - start));
  await arm.rest();
  await tab.close();
  return ms;
}

/** Each site has definitions of its own, so that a first visit finds nothing analysed. */
async function serveShop(sites, origin) {
  const catalog = await catalogOf(TOOLS, `the ${new URL(origin).hostname.split('.')[0]} shop`);
  return { url: toolPage(sites, catalog, { origin, waits: true }), names: catalog.map(({ name }) => name) };
}

export function measure({ sites, quick }) {
  return withArms([NONE, FLOOR, HATCHWAY], async ([none, floor, hatchway]) => {
    const rounds = quick ? 1 : 15;
    const newOrigins = () => Array.from({ length: rounds + 1 }, () => sites.newOrigin());
    const flatOrigins = newOrigins();
    await hatchway.inPanel(async ({ command }) => {
      for (const origin of flatOrigins) await command({ type: 'set_routing', origin, routing: 'never' });
    });
    const serve = (origins) => Promise.all(origins.map((origin) => serveShop(sites, origin)));
    const [flat, routed] = [await serve(flatOrigins), await serve(newOrigins())];

    const targets = [];
    for (const label of ['first visit', 'repeat visit']) {
      const searches = [];
      const caseOf = (name, arm, shops, noted) => {
        const left = [...shops];
        return { name, arm, sample: () => timeVisit(arm, left.shift(), noted) };
      };
      const cases = [
        caseOf(none.name, none, flat),
        caseOf(floor.name, floor, flat),
        caseOf('routed', hatchway, routed, searches),
        caseOf('flat', hatchway, flat),
      ];
      const times = await takeTurns(cases, { rounds });
      const [base, , ...own] = times;
      printTimes(label, [...times, summarise('routed, until a search has answered', searches.slice(1))], [base]);
      for (const { name, median } of own) {
        targets.push(atMost(`400 tools, ${name}, ${label}, × no extension`, median / base.median, 1.5));
      }
    }
    return targets;
  });
}
