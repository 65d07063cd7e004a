import { printTable } from '../support/report.js';

/** A row for a benchmark that grows a log to each size. Those bring a bundler with them, so they load on demand. */
function rowOf(title, bench) {
  async function measure({ quick, large }) {
    const results = await bench([quick ? 5000 : 50_000, ...(large ? [500_000] : [])]);
    printTable([
      ['events', ...results.map(({ size }) => size.toLocaleString('en'))],
      ...Object.keys(results[0].figures).map((name) => [name, ...results.map(({ figures }) => figures[name])]),
    ]);
    return [];
  }
  return { title, measure };
}

export const log = rowOf('Reading, exporting and verifying a long log', async (sizes) =>
  (await import('../log.js')).benchLog(sizes),
);
export const replay = rowOf('Replaying a long log', async (sizes) => (await import('../replay.js')).benchReplay(sizes));
