import type { Judge } from './judge';
import type { Label, LabelledCall } from './labels';

/** Labelled calls only. A positive is a call that was picked, and it is true if it ought to have been. */
export type Matrix = { truePositives: number; falsePositives: number; falseNegatives: number; trueNegatives: number };

/** A share of nothing is `null`. */
export type Figures = Matrix & { labelled: number; precision: number | null; recall: number | null };

export function emptyMatrix(): Matrix {
  return { truePositives: 0, falsePositives: 0, falseNegatives: 0, trueNegatives: 0 };
}

export function cellOf(picks: boolean, label: Label, target: Label): keyof Matrix {
  if (picks) return label === target ? 'truePositives' : 'falsePositives';
  return label === target ? 'falseNegatives' : 'trueNegatives';
}

function share(part: number, rest: number): number | null {
  return part + rest === 0 ? null : part / (part + rest);
}

export function figuresOf(matrix: Matrix): Figures {
  const { truePositives, falsePositives, falseNegatives, trueNegatives } = matrix;
  return {
    ...matrix,
    labelled: truePositives + falsePositives + falseNegatives + trueNegatives,
    precision: share(truePositives, falsePositives),
    recall: share(truePositives, falseNegatives),
  };
}

/** A replay of the labelled calls alone, which is quick enough to try many candidates. */
export function figuresOn(calls: LabelledCall[], { judge, target }: Judge): Figures {
  const matrix = emptyMatrix();
  for (const { decision, label } of calls) {
    const judgement = judge(decision);
    if (typeof judgement === 'object') matrix[cellOf(judgement.picks, label, target)]++;
  }
  return figuresOf(matrix);
}

/** Sorts the better first. Picking a call wrongly costs as much as missing three. */
export function byMerit(a: Matrix, b: Matrix): number {
  const merit = ({ truePositives, falsePositives }: Matrix) => truePositives - 3 * falsePositives;
  return merit(b) - merit(a);
}

/** Rounded down, so that a figure just short of a bar never reads as meeting it. */
export function percent(figure: number): number {
  return Math.floor(figure * 100 + 1e-9);
}
