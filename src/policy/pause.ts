import type { Rule } from './rule';

/** How the id of a rule starts that Hatchway drafted from the person's answers. */
export const LEARNED = 'learned-';

/** A paused rule remembers its stage, if it had one. */
export function paused(rule: Rule): Rule {
  return rule.stage === 'paused' ? rule : { ...rule, stage: 'paused', ...(rule.stage && { resumes_as: rule.stage }) };
}

/** The first release kept no stage over a pause. A learned rule always had one, so it starts again on trial. */
export function resumed(rule: Rule): Rule {
  if (rule.stage !== 'paused') return rule;
  const { stage: _, resumes_as: stage = rule.id.startsWith(LEARNED) ? 'shadow' : undefined, ...rest } = rule;
  return stage ? { ...rest, stage } : rest;
}
