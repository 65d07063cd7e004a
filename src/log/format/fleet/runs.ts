// Sets of seqs, as lists of runs.
import type { Gap } from '../export-format';

/** Sorted, with no two that touch. */
function joined(runs: Gap[]): Gap[] {
  const result: Gap[] = [];
  for (const [first, last] of runs.filter(([from, to]) => from <= to).sort(([a], [b]) => a - b)) {
    const before = result.at(-1);
    if (before && first <= before[1] + 1) before[1] = Math.max(before[1], last);
    else result.push([first, last]);
  }
  return result;
}

/** The parts of `runs` that lie within `others`, and those that do not. */
export function split(runs: Gap[], others: Gap[]): [inside: Gap[], outside: Gap[]] {
  const [inside, outside]: [Gap[], Gap[]] = [[], []];
  const sorted = joined(others);
  let at = 0;
  for (let [first, last] of joined(runs)) {
    while (first <= last) {
      const [from, to] = sorted[at] ?? [Infinity, Infinity];
      if (to < first) {
        at++;
        continue;
      }
      const end = Math.min(last, from > first ? from - 1 : to);
      (from > first ? outside : inside).push([first, end]);
      first = end + 1;
    }
  }
  return [inside, outside];
}
