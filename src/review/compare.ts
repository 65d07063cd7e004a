import type { EventOf } from '../log/format/event';
import type { PolicySource } from '../policy/policy';
import type { Ruleset } from '../policy/ruleset';
import type { Change } from './replay';
import { rulesetJudge } from './ruleset-judge';

/** `changes` has the newest first. `unjudged` counts the calls whose answer needs an input that the log lacks. */
export type Comparison = { changes: Change[]; unjudged: number };

/**
 * The calls that `next` would decide otherwise than the rules in force. Both judge each call afresh, because what the
 * log says of an older call may come from rules that have long gone.
 */
export function compareOn(calls: EventOf<'decision'>[], { own, managed }: PolicySource, next: Ruleset): Comparison {
  const [before, after] = [rulesetJudge(own.ruleset, () => managed), rulesetJudge(next, () => managed)];
  const changes: Change[] = [];
  let unjudged = 0;
  for (const decision of calls) {
    const [was, would] = [before.judge(decision), after.judge(decision)];
    if (typeof was !== 'object' || typeof would !== 'object') unjudged++;
    else if (was.effect !== would.effect) {
      const { seq, time, origin, tool } = decision;
      changes.push({ seq, time, origin, tool, from: was.effect, to: would.effect, ruleId: would.ruleId });
    }
  }
  return { changes: changes.reverse(), unjudged };
}
