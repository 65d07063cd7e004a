import { DIMENSIONS, dot, type Vector } from './vectors';

type Placed = { term: string; vector: Vector };

/** Terms to search by meaning. `signs` holds one bit for each dimension of each vector. */
export type Neighbourhood = { terms: Placed[]; signs: Int32Array };

/** Vectors with a lower cosine are unrelated. */
const LEAST_COSINE = 0.45;
/** At that cosine about 35 of the 100 signs differ, and between unrelated vectors about 50. */
const MOST_DIFFERING_SIGNS = 42;
const INTEGERS = Math.ceil(DIMENSIONS / 32);

export function neighbourhoodOf(terms: Placed[]): Neighbourhood {
  return { terms, signs: Int32Array.from(terms.flatMap(({ vector }) => [...signsOf(vector)])) };
}

/** The terms near a vector, each with a nearness above 0 and up to 1. Comparing signs first spares most of the cosines. */
export function neighboursOf({ terms, signs }: Neighbourhood, vector: Vector): { term: string; nearness: number }[] {
  const own = signsOf(vector);
  const neighbours = [];
  for (let row = 0; row < terms.length; row++) {
    let differing = 0;
    for (let at = 0; at < INTEGERS; at++) differing += countBits((own[at] ?? 0) ^ (signs[row * INTEGERS + at] ?? 0));
    const other = differing <= MOST_DIFFERING_SIGNS && terms[row];
    if (!other) continue;
    const nearness = (dot(vector, other.vector) - LEAST_COSINE) / (1 - LEAST_COSINE);
    if (nearness > 0) neighbours.push({ term: other.term, nearness });
  }
  return neighbours;
}

function signsOf(vector: Vector): Int32Array {
  const signs = new Int32Array(INTEGERS);
  for (let at = 0; at < vector.length; at++) {
    if ((vector[at] ?? 0) > 0) signs[at >> 5] = (signs[at >> 5] ?? 0) | (1 << (at & 31));
  }
  return signs;
}

/** Adds the bits in pairs, then in fours, then by bytes. */
function countBits(bits: number): number {
  const pairs = (bits - ((bits >>> 1) & 0x55555555)) | 0;
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
