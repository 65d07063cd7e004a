// Replay at scale, in a real browser and on the command line. After a build: node tests/bench/replay.js [SIZE...]
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { atSizes, downloadExport, MB, printSizes, runCommand } from './support/long-log.js';

const HEAP_FLAGS = ['--js-flags=--expose-gc', '--enable-precise-memory-info'];

export const benchReplay = (sizes) => atSizes(sizes, { script: 'replay-page.js', flags: HEAP_FLAGS, measure });

async function measure(browser, page, size, folder) {
  const panel = await page.evaluate((events) => bench.replay(events), size);
  const rules = join(folder, 'rules.json');
  await writeFile(rules, JSON.stringify(await page.evaluate(() => bench.ruleset())));
  const { path } = await downloadExport(browser, page, folder);
  const command = await runCommand('replay', path, rules, '--json');
  if (JSON.parse(command.stdout).changed !== panel.changed) throw new Error('The command and the browser disagree.');
  const promotion = await page.evaluate(() => bench.promote());
  return {
    'replayed, calls': panel.calls,
    'replay in the panel, s': panel.ms / 1000,
    'replay in the panel, peak live heap MB': panel.heap / MB,
    'replay for a promotion, s': promotion.ms / 1000,
    'append meanwhile, median ms': promotion.median,
    'append meanwhile, 95th percentile ms': promotion.p95,
    'hatchway replay, s': command.ms / 1000,
    'hatchway replay, peak resident MB': command.peak / MB,
  };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await printSizes(benchReplay);
