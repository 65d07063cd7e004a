// A search finds a call by the status that its row shows. A test holds these words to the panel's.
import type { Decision } from './event';
import type { RowStatus } from './row';

export const STATUS_WORDS: Record<RowStatus, string> = {
  EXECUTED: 'ran',
  RUNNING: 'running',
  PENDING: 'waiting',
  APPROVAL_REQUIRED: 'needs approval',
  APPROVED_EXECUTED: 'approved',
  REJECTED: 'rejected',
  EXPIRED: 'expired',
  APPROVAL_STALE: 'stale',
  NOT_RUN: 'did not run',
  RESULT_WITHHELD: 'result withheld',
  CAPABILITY_UNAVAILABLE: 'unavailable',
  TOOL_RETIRED: 'tool retired',
  POLICY_DENIED: 'denied',
  VALIDATION_FAILED: 'invalid input',
  LIMIT_EXCEEDED: 'over a limit',
  UNAVAILABLE: 'refused',
  FAILED: 'failed',
  OUTCOME_UNKNOWN: 'outcome unknown',
};

export const RUN_WORDS = {
  granted: 'ran by grant',
  paused: 'ran in a pause',
  warned: 'ran, warned',
  recheck: "hatchway's check",
};

/** What sets a call that ran without asking apart from the ordinary one. */
export function mannerOf({ decided_by: { by }, verdict, via }: Decision): keyof typeof RUN_WORDS | undefined {
  if (by === 'grant') return 'granted';
  if (by === 'pause') return 'paused';
  if (verdict === 'warn') return 'warned';
  return via === 'recheck' ? 'recheck' : undefined;
}
