import { describeRulingToAgent } from '../../policy/describe-ruling';
import type { Answer } from '../../protocol/answer';
import type { Json } from '../../protocol/json';
import type { Core } from '../core';
import { assessNow } from './assess';
import type { Admitted } from './pipeline';

/** The verdict that each step would get now. Nothing runs, no hook is called, and no grant is used. */
export function dryRun(core: Core, admissions: (Admitted | Answer)[]): Json {
  const steps = admissions.map((step): Json => {
    if ('status' in step)
      return { name: step.tool, status: step.status, reason_code: step.reason_code, reason: step.reason };
    const { name, inputSchema = null } = step.tool.definition;
    const { ruling, action, grant } = assessNow(core, step);
    return {
      name,
      verdict: ruling.verdict,
      would: action,
      risk: ruling.risk,
      rule_id: ruling.ruleId,
      reason_code: ruling.reasonCode,
      reason: describeRulingToAgent(ruling),
      rules: ruling.matched.map(({ id, verdict }) => ({ id, verdict })),
      ...(grant && { granted: true }),
      ...(action !== 'refuse' && { inputSchema }),
    };
  });
  return {
    dry_run: true,
    steps,
    next: 'Each step was judged alone, and the site was not asked if it is available; repeat the call without dry_run to run it.',
  };
}
