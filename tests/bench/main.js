// npm run bench -- [ROW...] [--quick] [--large] [--profile]
import { availableParallelism, cpus, loadavg, totalmem, type } from 'node:os';
import { parseArgs } from 'node:util';
import { serveSites } from '../browser/support/sites.js';
import { hasProfiler, profileRows } from './profile.js';
import * as call from './rows/call.js';
import * as cold from './rows/cold.js';
import * as fleet from './rows/fleet.js';
import { backlog, forward } from './rows/forward.js';
import { log, replay } from './rows/history.js';
import * as load from './rows/load.js';
import * as mcp from './rows/mcp.js';
import * as memory from './rows/memory.js';
import * as model from './rows/model.js';
import * as register from './rows/register.js';
import * as scale from './rows/scale.js';
import * as search from './rows/search.js';
import * as size from './rows/size.js';
import * as tabs from './rows/tabs.js';
import { NONE, withArms } from './support/arm.js';
import { printTargets } from './support/report.js';

/** A row's `measure` prints its figures, and gives its targets. */
const ROWS = {
  call,
  mcp,
  scale,
  cold,
  model,
  tabs,
  register,
  size,
  load,
  memory,
  search,
  log,
  replay,
  forward,
  backlog,
  fleet,
};

const USAGE = `Usage: npm run bench -- [ROW...] [--quick] [--large] [--profile]

${Object.entries(ROWS)
  .map(([name, { title }]) => `  ${name.padEnd(11)}${title}`)
  .join('\n')}

  --quick    Few samples: shows that a row works, not how fast it is
  --large    Also run log and replay with 500,000 events
  --profile  Also profile the worker in call and cold`;

function readArguments() {
  const flag = { type: 'boolean' };
  const options = { quick: flag, large: flag, profile: flag, help: flag };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const unknown = positionals.find((name) => !Object.hasOwn(ROWS, name));
  if (unknown !== undefined) throw new Error(`There is no row ${JSON.stringify(unknown)}.\n\n${USAGE}`);
  const rows = positionals.length ? positionals : Object.keys(ROWS);
  if (values.profile && !rows.some(hasProfiler)) throw new Error('--profile goes with the rows call and cold.');
  return { rows, ...values };
}

async function describeMachine() {
  const busy = loadavg()[0].toFixed(1);
  const { product } = await withArms([NONE], ([{ root }]) => root.send('Browser.getVersion'));
  const hardware = `${cpus()[0]?.model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GB`;
  return `${hardware}, ${type()}, load average ${busy}; ${product}, headless; Node ${process.versions.node}`;
}

/** A missed target is a finding. Only a row that could not be measured fails the run. */
async function measureRows(rows, options) {
  const targets = [];
  for (const name of rows) {
    console.log(`${name}: ${ROWS[name].title}\n`);
    try {
      targets.push(...(await ROWS[name].measure(options)));
    } catch (error) {
      console.error(error, '\n');
      targets.push({ what: name, value: 'failed', met: false });
      process.exitCode = 1;
    }
  }
  return targets;
}

async function main() {
  const { rows, help, profile, ...flags } = readArguments();
  if (help) return console.log(USAGE);
  const machine = await describeMachine();
  const sites = await serveSites();
  try {
    const targets = await measureRows(rows, { sites, ...flags });
    if (profile) await profileRows(rows.filter(hasProfiler), { sites, ...flags });
    if (targets.length) printTargets(targets);
    console.log(machine);
    if (flags.quick) console.log('A quick run has too few samples to judge a target.');
  } finally {
    sites.close();
  }
}

// Puppeteer answers this signal by closing its browsers, and the next row would only start new ones.
process.once('SIGTERM', () => process.exit(143));

await main().catch((error) => {
  console.error(`bench: ${error.message}`);
  process.exitCode = 1;
});
