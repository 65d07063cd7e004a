// What counts as a call. Activity, `hatchway report` and the CSV export all count by this.
import type { Risk, Verdict } from '../../protocol/tool';
import type { AuditEvent, Decision } from './event';

/** Calls that are alike. `risk` is absent if they were refused unjudged, and `decidedBy` if the log does not say. */
export type Calls = { count: number; verdict: Verdict; risk?: Risk; decidedBy?: Decision['decided_by'] };

/**
 * The calls that an event stands for. A call counts where it was decided, so the exports of two periods add up. A read
 * that Hatchway itself repeated is no agent's call, and a call that Hatchway refused unjudged counts as denied.
 */
export function callsOf(event: AuditEvent): Calls | undefined {
  if (event.kind === 'refusals') {
    // Earlier versions did not record the rule of the denials that they counted.
    const wasJudged = event.status === 'POLICY_DENIED' || event.status === 'VALIDATION_FAILED';
    const decidedBy = event.decided_by ?? (wasJudged ? undefined : { by: 'hatchway' });
    return { count: event.count, verdict: 'deny', risk: event.risk, decidedBy };
  }
  if (event.kind !== 'decision' || event.via === 'recheck') return undefined;
  return { count: 1, verdict: event.verdict, risk: event.risk, decidedBy: event.decided_by };
}
