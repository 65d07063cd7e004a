import type { Summary } from './summary';

/** A score for `READ`, `WRITE` and `CONSEQUENTIAL`, in that order. Only their differences count. */
export type Logits = number[];

/** The weights are hundredths, for `WRITE` and `CONSEQUENTIAL` against `READ`. The feature `bias` is always present. */
export type LinearWeights = Record<string, [write: number, consequential: number]>;

const pairs = (words: string[]) => words.slice(1).map((word, at) => `${words[at]} ${word}`);

/** `features_of` in training/linear.py must find the same. */
function featuresOf({ name, description, input }: Summary): Set<string> {
  const end = description.indexOf('.');
  const parts = {
    n: [...name, ...pairs(['^', ...name, '$'])],
    o: [...description.slice(0, 4), ...pairs(['^', ...description.slice(0, 2)])],
    w: [...name, ...(end < 0 ? description : description.slice(0, end))],
    d: [...description, ...pairs(description)],
    i: input,
  };
  return new Set(['bias', ...Object.entries(parts).flatMap(([part, words]) => words.map((word) => `${part}:${word}`))]);
}

/** A logistic regression on words and pairs of words. */
export function linearLogits(weights: LinearWeights, summary: Summary): Logits {
  let [write, consequential] = [0, 0];
  for (const feature of featuresOf(summary)) {
    write += weights[feature]?.[0] ?? 0;
    consequential += weights[feature]?.[1] ?? 0;
  }
  return [0, write / 100, consequential / 100];
}
