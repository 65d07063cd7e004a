import { HATCHWAY, NONE, withArms } from '../support/arm.js';
import { atMost, printTimes } from '../support/report.js';
import { takeTurns } from '../support/sampling.js';
import { catalogOf, findSearch, openShop, timeSearch, toolPage } from '../support/shop.js';

const RULES = 1000;
const TOOLS = 1000;

export const title = 'An allowed call with 1,000 rules and 1,000 tools';

/** None matches the timed call. One in ten applies to every tool, so that no index can skip it. */
function madeUpRule(at, catalog) {
  const { name } = catalog[at % (catalog.length - 1)];
  const above = (path) => ({ arguments: [{ path, op: 'greater_than', value: 1e9 + at }] });
  const kinds = [
    { when: above('/page'), verdict: 'ask' },
    { scope: { tools: [`${name}_*`] }, verdict: 'ask' },
    ...Array(4).fill({ scope: { tools: [name] }, when: above('/amount'), verdict: 'deny' }),
    ...Array(4).fill({ scope: { origins: [`shop${at}.example`] }, when: { risk: ['WRITE'] }, verdict: 'ask' }),
  ];
  return { id: `made-up-${at}`, ...kinds[at % kinds.length] };
}

async function setUp({ table, command }, catalog, flatOrigin) {
  await command({ type: 'set_routing', origin: flatOrigin, routing: 'never' });
  const [{ own }] = await table('rulesInForce');
  const added = Array.from({ length: RULES - own.ruleset.rules.length }, (_, at) => madeUpRule(at, catalog));
  const ruleset = { ...own.ruleset, rules: [...own.ruleset.rules, ...added] };
  await command({ type: 'publish_ruleset', ruleset, basedOn: own.version, cause: 'import' });
}

export function measure({ sites, quick }) {
  return withArms([HATCHWAY, HATCHWAY, NONE], async ([plain, large, none]) => {
    const catalog = await catalogOf(TOOLS);
    const names = catalog.map(({ name }) => name);
    const flatOrigin = sites.newOrigin();
    await large.inPanel((panel) => setUp(panel, catalog, flatOrigin));
    const caseOf = (name, arm, tab, options) => ({ name, arm, sample: () => timeSearch(tab, options) });

    async function visit(label, routedUrl, flatUrl) {
      const routed = await large.visit(routedUrl, ['hatchway_find_capabilities']);
      await findSearch(routed);
      await routed.lists(names.slice(-1));
      const flat = await large.visit(flatUrl, names);
      await large.rest();
      const cases = [
        caseOf(`routed, ${label}`, large, routed),
        caseOf(`routed, ${label}, through invoke`, large, routed, { invoked: true }),
        caseOf(`flat, ${label}`, large, flat),
      ];
      return { cases, close: () => Promise.all([routed.close(), flat.close()]) };
    }

    const references = [
      caseOf('plain', plain, await openShop(plain, sites)),
      caseOf('no extension, 1 tool', none, await openShop(none, sites)),
      caseOf('no extension, 1,000 tools', none, await none.visit(toolPage(sites, catalog), names)),
    ];
    const urls = [toolPage(sites, catalog), toolPage(sites, catalog, { origin: flatOrigin })];
    const turns = quick ? { rounds: 2, burst: 20 } : { rounds: 20, burst: 50, warmUp: 300 };
    const targets = [];
    for (const label of ['first visit', 'repeat visit']) {
      const { cases, close } = await visit(label, ...urls);
      const times = await takeTurns([...references, ...cases], turns);
      await close();
      const [base] = times;
      printTimes(label, times, [base]);
      for (const { name, median } of times.slice(references.length)) {
        targets.push(atMost(`1,000 rules and tools, ${name}, × the plain case`, median / base.median, 1.2));
      }
    }
    return targets;
  });
}
