import type { Json } from './json';
import type { CallStatus, RequestStatus } from './statuses';

export type Repair = { name: string; input: Json };

/** What Hatchway returns to an agent in place of a tool's value. It never names another origin. */
export type Answer = {
  status: CallStatus | RequestStatus | 'PAIRING_REQUIRED';
  tool: string;
  reason_code: string;
  reason: string;
  /** One sentence that tells the agent what to do. */
  next: string;
  /** The `seq` of the audit events behind this answer. */
  evidence: number[];
  isError?: true;
  rule_id?: string;
  /** `next` is the denying rule's own remedy. Only an agent on `hatchway mcp` is told. */
  has_remedy?: true;
  approval_id?: string;
  repair?: Repair;
  repeat?: true;
  /** The page that a repeated outcome belongs to, where that may have changed since. */
  page?: string;
  result?: Json;
};

/** The status, reason and next step that go with a reason code. */
export type Wording = [status: Answer['status'], reason: string, next: string];

export const NOT_THROUGH_THE_PAGE = 'Do not do it through the page either, by clicking, typing or script.';

const MAY_HAVE_RUN: Answer['status'][] = ['APPROVED_EXECUTED', 'OUTCOME_UNKNOWN', 'RESULT_WITHHELD'];

export function answerOf(tool: string, code: string, [status, reason, next]: Wording, evidence: number[] = []): Answer {
  return {
    status,
    tool,
    reason_code: code,
    reason,
    next,
    evidence,
    ...(!MAY_HAVE_RUN.includes(status) && { isError: true }),
  };
}
