import { appendFile, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { MB, runCommand } from '../support/long-log.js';
import { atMost, printTable } from '../support/report.js';
import { importSource } from '../support/source.js';
import { eventsAfter } from './forward.js';

const { EMPTY_HEAD } = await importSource('src/log/format/chain.ts');
const { generateKey } = await importSource('src/log/format/signing.ts');
const { readBatch } = await importSource('src/log/forward/batch.ts');

export const title = "`hatchway report` on a collector's file of 200 installs with 5,000 events each";

/** As much of a database as a batch reads. */
function databaseOf(key, events) {
  const none = { get: async () => undefined };
  const above = (after) => ({ limit: (most) => ({ toArray: async () => events.slice(after, after + most) }) });
  const table = { where: () => ({ above }), toCollection: () => ({ last: async () => events.at(-1) }) };
  return { events: table, keys: { get: async () => key }, rulesets: none, definitions: none, checkpoints: none };
}

/** The installs take turns, as they do at a collector. Each has a key of its own over the same made-up events. */
async function writeFleet(path, installs, events) {
  const keys = await Promise.all(Array.from({ length: installs }, generateKey));
  const wanted = { most: 250, known: [], sharing: { inputs: true, results: true }, now: Date.now() };
  for (let after = 0; after < events.length; after += wanted.most) {
    for (const [n, key] of keys.entries()) {
      const { request } = await readBatch(databaseOf(key, events), {
        ...wanted,
        after,
        labels: { device: `device ${n}` },
      });
      await appendFile(path, Buffer.concat([request, Buffer.from('\n')]));
    }
  }
}

export async function measure({ quick }) {
  const folder = await mkdtemp(join(tmpdir(), 'hatchway-bench-'));
  const events = eventsAfter(EMPTY_HEAD, quick ? 250 : 5000);
  const runs = [];
  try {
    for (const installs of [50, 200]) {
      const path = join(folder, `${installs}.jsonl`);
      await writeFleet(path, installs, events);
      runs.push({ installs, ...(await runCommand('report', path)) });
    }
  } finally {
    await rm(folder, { recursive: true });
  }
  printTable([
    ['installs', 's', 'peak resident MB'],
    ...runs.map(({ installs, ms, peak }) => [String(installs), ms / 1000, peak / MB]),
  ]);
  const [few, many] = runs;
  return [
    atMost('report on 4 times the installs, × the time', many.ms / few.ms, 4.4),
    atMost('report on 200 installs, MB', many.peak / MB, 300),
  ];
}
