export const DIMENSIONS = 100;

export type Vector = Float32Array;

export function zeroVector(): Vector {
  return new Float32Array(DIMENSIONS);
}

export function addScaled(sum: Vector, vector: ArrayLike<number>, scale: number): void {
  for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] ?? 0) + (vector[at] ?? 0) * scale;
}

export function dot(a: Vector, b: Vector): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0);
  return sum;
}

/** Scales in place to length one. A zero vector stays as it is, and so is near to nothing. */
export function normalize(vector: Vector): Vector {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  for (let at = 0; at < vector.length; at++) vector[at] = (vector[at] ?? 0) / length;
  return vector;
}
