import { z } from 'zod';

const id = z.string().max(80);
const basedOn = z.string().max(100);

/** One number of a rule. `index` counts among its signals or, for `argument`, among its comparisons. */
const thresholdKey = z.strictObject({ kind: z.enum(['amount', 'confidence', 'argument']), index: z.int().min(0) });
export type ThresholdKey = z.infer<typeof thresholdKey>;

/** None carries figures: the worker replays the log itself. `basedOn` is the ruleset version that the person saw. */
export const rolloutCommands = [
  /** Promotes a draft to shadow. The worker parses the rule, so that it can say what is wrong with it. */
  z.strictObject({ type: z.literal('start_rollout'), rule: z.unknown(), basedOn }),
  z.strictObject({
    type: z.literal('move_rule'),
    id,
    step: z.enum(['promote', 'roll_back', 'pause', 'resume']),
    basedOn,
  }),
  z.strictObject({ type: z.literal('tune_rule'), id, threshold: thresholdKey, value: z.number(), basedOn }),
] as const;
