const MOST_CUTS = 24;

/** The roundest number strictly between two. */
function roundBetween(low: number, high: number): number {
  const middle = low / 2 + high / 2;
  for (let digits = 1; digits < 16; digits++) {
    const rounded = Number(middle.toPrecision(digits));
    if (rounded > low && rounded < high) return rounded;
  }
  return middle;
}

/**
 * The thresholds worth trying on labelled numbers, ascending: one wherever the label changes between neighbours.
 * Each lies between two of the numbers, so it does not matter on which side a threshold itself falls.
 */
export function cutsOf(points: { value: number; label: string }[]): number[] {
  const labels = new Map<number, Set<string>>();
  for (const { value, label } of points) labels.set(value, (labels.get(value) ?? new Set<string>()).add(label));
  const sorted = [...labels].sort(([a], [b]) => a - b);
  const cuts = sorted.flatMap(([high, above], index) => {
    const [low, below] = sorted[index - 1] ?? [];
    return low !== undefined && below && new Set([...below, ...above]).size > 1 ? [roundBetween(low, high)] : [];
  });
  const stride = Math.ceil(cuts.length / MOST_CUTS);
  return cuts.filter((_, index) => index % stride === 0);
}
