/**
 * Lets `cases` take turns, each round starting with the next one, so that the machine's noise hits them alike.
 * A turn is `burst` samples in a row, and ends when the case's browser is at rest. The first round is a warm-up.
 * Gives `{ name, samples, median, p99 }` for each `{ name, arm, sample() }`.
 */
export async function takeTurns(cases, { rounds, burst = 1, warmUp = burst }) {
  const samples = cases.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (let turn = 0; turn < cases.length; turn++) {
      const at = (round + turn) % cases.length;
      const values = await repeat(round ? burst : warmUp, cases[at].sample);
      if (round) samples[at].push(...values);
      await cases[at].arm.rest();
    }
  }
  return cases.map(({ name }, at) => summarise(name, samples[at]));
}

export async function repeat(times, work) {
  const values = [];
  while (values.length < times) values.push(await work());
  return values;
}

export function summarise(name, samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  const quantile = (share) => sorted[Math.ceil(share * sorted.length) - 1];
  return { name, samples, median: quantile(0.5), p99: quantile(0.99) };
}
