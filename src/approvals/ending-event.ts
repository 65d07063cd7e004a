import type { EventDraft, Outcome } from '../audit/event';
import type { Ending } from '../protocol/card';
import { eventFields, type Request } from './request';

/** What the log keeps of a result, beside its status. */
export type OutcomeDetails = Pick<
  Outcome,
  'result' | 'receipts' | 'delivery' | 'matched' | 'late' | 'submitted' | 'changes'
>;

export function endingEvent(request: Request, ending: Ending, details: OutcomeDetails): EventDraft {
  const fields = eventFields(request);
  switch (ending.status) {
    case 'REJECTED':
      return { ...fields, kind: 'rejection', choice: ending.choice };
    case 'EXPIRED':
      return { ...fields, kind: 'expiry' };
    case 'APPROVAL_STALE':
      return { ...fields, kind: 'staleness', reason_code: ending.cause };
    case 'APPROVED_EXECUTED':
      return { ...fields, ...details, kind: 'outcome', status: 'EXECUTED' };
    default: {
      const status = ending.cause === 'log_failed' ? 'NOT_RUN' : ending.status;
      return { ...fields, ...details, kind: 'outcome', status, reason_code: ending.cause };
    }
  }
}
