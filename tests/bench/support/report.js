const format = (cell) =>
  typeof cell === 'number'
    ? cell.toLocaleString('en', { minimumFractionDigits: 2, maximumFractionDigits: 2 })
    : (cell ?? '');

/** The first row is the heading. */
export function printTable(rows) {
  const texts = rows.map((row) => row.map(format));
  const width = (column) => Math.max(...texts.map((row) => row[column]?.length ?? 0));
  const pad = (text, column) => (column ? text.padStart(width(column)) : text.padEnd(width(column)));
  for (const row of texts) console.log(`  ${row.map(pad).join('   ')}`);
  console.log();
}

/** Prints summaries, each with the ratio of its median to that of each of `bases`. */
export function printTimes(title, summaries, bases) {
  printTable([
    [title, 'samples', 'median ms', 'p99 ms', ...bases.map(({ name }) => `× ${name}`)],
    ...summaries.map(({ name, samples, median, p99 }) => [
      name,
      String(samples.length),
      median,
      p99,
      ...bases.map((base) => median / base.median),
    ]),
  ]);
}

export const atMost = (what, value, limit) => ({ what, value, target: `at most ${limit}`, met: value <= limit });
export const atLeast = (what, value, limit) => ({ what, value, target: `at least ${limit}`, met: value >= limit });

export function printTargets(targets) {
  printTable([
    ['', 'measured', 'target', ''],
    ...targets.map(({ what, value, target, met }) => [what, value, target, met ? 'met' : 'MISSED']),
  ]);
}
