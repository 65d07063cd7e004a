export const DIMENSIONS = 100;

export type Vector = Float32Array;

export function zeroVector(): Vector {
  return new Float32Array(DIMENSIONS);
}

export function addScaled(sum: Vector, vector: ArrayLike<number>, scale: number): void {
  for (let at = 0; at < DIMENSIONS; at++) sum[at] = (sum[at] ?? 0) + (vector[at] ?? 0) * scale;
}

export function dot(a: Vector, b: Vector): number {
  // A search spends most of its time here, and two sums let the processor overlap the additions.
  let even = 0;
  let odd = 0;
  for (let at = 0; at < a.length; at += 2) {
    even += (a[at] ?? 0) * (b[at] ?? 0);
    odd += (a[at + 1] ?? 0) * (b[at + 1] ?? 0);
  }
  return even + odd;
}

/** Scales in place to length one. A zero vector stays as it is, and so is near to nothing. */
export function normalize(vector: Vector): Vector {
  const length = Math.sqrt(dot(vector, vector)) || 1;
  for (let at = 0; at < DIMENSIONS; at++) vector[at] = (vector[at] ?? 0) / length;
  return vector;
}
