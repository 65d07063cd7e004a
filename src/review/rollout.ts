import { resumed } from '../policy/pause';
import type { Rule } from '../policy/rule';
import type { Figures } from './figures';

/** A draft is a rule that is not in the ruleset. */
export type Stage = 'draft' | NonNullable<Rule['stage']>;
export type Step = 'promote' | 'roll_back' | 'pause' | 'resume';

const STEPS: Record<Stage, Partial<Record<Step, Stage>>> = {
  draft: { promote: 'shadow' },
  shadow: { promote: 'warn', roll_back: 'draft', pause: 'paused' },
  warn: { promote: 'block', roll_back: 'shadow', pause: 'paused' },
  block: { roll_back: 'warn', pause: 'paused' },
  paused: { roll_back: 'draft' },
};

/** Where a step takes a rule that is at `stage`, or `undefined` if that step cannot be taken. */
export function stageAfter(rule: Rule, stage: Stage, step: Step): Stage | undefined {
  return stage === 'paused' && step === 'resume' ? (resumed(rule).stage ?? 'block') : STEPS[stage][step];
}

/** Precision and recall speak of calls that are stopped, so they say nothing of other rules. */
export function canRollOut({ verdict }: Rule): boolean {
  return verdict === 'ask' || verdict === 'deny';
}

type Bar = { labelled: number; precision?: number; recall?: number; falsePositives?: number };

/** How often the same answer must be given before anything is drafted from it. */
export const REPEATS = 3;

const BARS: Partial<Record<Stage, Bar>> = {
  shadow: { labelled: REPEATS },
  warn: { labelled: 5, precision: 0.8, recall: 0.5 },
  block: { labelled: 10, precision: 0.95, recall: 0.8, falsePositives: 0 },
};

const MEASURES = ['labelled', 'precision', 'recall', 'falsePositives'] as const;

/** `needed` is the least that will do, and for false positives the most. */
export type Shortfall = { measure: (typeof MEASURES)[number]; needed: number; actual: number | null };

/** What keeps a rule with these figures from a stage. */
export function shortfalls(stage: Stage, figures: Figures): Shortfall[] {
  return MEASURES.flatMap((measure) => {
    const [needed, actual] = [BARS[stage]?.[measure], figures[measure]];
    if (needed === undefined) return [];
    const isMet = actual !== null && (measure === 'falsePositives' ? actual <= needed : actual >= needed);
    return isMet ? [] : [{ measure, needed, actual }];
  });
}

/** Why a live rule should be rolled back. Labels that were merely pruned are no reason. */
export function lapses(stage: Stage, figures: Figures): Shortfall[] {
  return shortfalls(stage, figures).filter(({ measure, actual }) => measure !== 'labelled' && actual !== null);
}
