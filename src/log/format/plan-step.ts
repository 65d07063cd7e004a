import type { Decision } from './event';

/** A step that would have run alone, and waited only because another step of its plan asked. */
export function waitedForPlan({ action, verdict, decided_by: { by } }: Decision): boolean {
  return action === 'ask' && by !== 'hatchway' && (verdict === 'allow' || verdict === 'warn' || by === 'pause');
}
