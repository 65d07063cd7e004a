export const CALL_STATUSES = [
  'APPROVAL_REQUIRED',
  'POLICY_DENIED',
  'VALIDATION_FAILED',
  'CAPABILITY_UNAVAILABLE',
  'TOOL_RETIRED',
  'LIMIT_EXCEEDED',
  'RESULT_WITHHELD',
  'UNAVAILABLE',
] as const;
export type CallStatus = (typeof CALL_STATUSES)[number];

export type RequestStatus =
  'PENDING' | 'APPROVED_EXECUTED' | 'REJECTED' | 'EXPIRED' | 'APPROVAL_STALE' | 'FAILED' | 'OUTCOME_UNKNOWN';

/** What the person can tell the agent along with a rejection. */
export const REJECTION_CHOICES = ['change_input', 'check_first', 'show_evidence', 'never'] as const;
export type RejectionChoice = (typeof REJECTION_CHOICES)[number];

/** What an agent's user can answer when a denial has a remedy. None of them approves anything. */
export const REMEDY_CHOICES = ['revise', 'stop', 'dismissed'] as const;
