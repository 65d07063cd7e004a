import { printTable } from '../support/report.js';
import { importSource } from '../support/source.js';

export const title = 'Searching a catalog';

export async function measure() {
  const { measureSearch } = await importSource('tests/bench/search.ts');
  printTable([
    ['tools', 'index ms', 'median search ms', '× size', '× time'],
    ...measureSearch().map((row) => [String(row.tools), row.indexMs, row.searchMs, row.sizeRatio, row.timeRatio]),
  ]);
  return [];
}
