import * as z from 'zod/mini';
import { KEEP_LEVELS } from './kept';

/** The person's choice of what the log keeps. */
export const keepingSchema = z.strictObject({
  inputs: z.enum(KEEP_LEVELS),
  results: z.enum(KEEP_LEVELS),
  /** Older events are removed. `null` keeps them for ever. */
  days: z.nullable(z.int().check(z.gte(1), z.lte(36_500))),
  /** Past this, a top-level site's own oldest events are removed. */
  siteMegabytes: z.int().check(z.gte(1), z.lte(100_000)),
});
export type Keeping = z.infer<typeof keepingSchema>;

export const DEFAULT_KEEPING: Keeping = { inputs: 'whole', results: 'whole', days: 90, siteMegabytes: 256 };

export function keepsLess(next: Keeping, current: Keeping): boolean {
  return (
    KEEP_LEVELS.indexOf(next.inputs) < KEEP_LEVELS.indexOf(current.inputs) ||
    KEEP_LEVELS.indexOf(next.results) < KEEP_LEVELS.indexOf(current.results) ||
    (next.days ?? Infinity) < (current.days ?? Infinity) ||
    next.siteMegabytes < current.siteMegabytes
  );
}
