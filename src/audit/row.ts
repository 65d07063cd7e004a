import type { CallStatus, RequestStatus } from '../protocol/statuses';
import type { AuditEvent, EventOf } from './event';

/** An event that belongs to the call of an earlier decision. */
export type Follower = Extract<AuditEvent, { call: number }>;

export type RowStatus = CallStatus | RequestStatus | 'RUNNING' | 'EXECUTED' | 'NOT_RUN';

/** The story of one call. `followers` are in the order in which they happened. */
export type CallRow = {
  type: 'call';
  seq: number;
  decision: EventOf<'decision'>;
  followers: Follower[];
  status: RowStatus;
  label?: EventOf<'label'>['label'];
};
export type EventRow = { type: 'event'; seq: number; event: Exclude<AuditEvent, Follower | EventOf<'decision'>> };
export type Row = CallRow | EventRow;

export function isFollower(event: AuditEvent): event is Follower {
  // By kind too: an export from elsewhere could give a decision a `call`, to hide it.
  return event.kind !== 'decision' && 'call' in event;
}

/** One row for each event that follows no other, in the order given. */
export function rowsOf(events: AuditEvent[]): Row[] {
  const followers = new Map<number, Follower[]>();
  for (const event of events.filter(isFollower)) {
    const list = followers.get(event.call) ?? [];
    list.push(event);
    followers.set(event.call, list);
  }
  return events.flatMap((event): Row[] => {
    if (isFollower(event)) return [];
    if (event.kind !== 'decision') return [{ type: 'event', seq: event.seq, event }];
    return [callRow(event, followers.get(event.seq) ?? [])];
  });
}

function callRow(decision: EventOf<'decision'>, followers: Follower[]): CallRow {
  const status = followers.reduce((last, event) => statusSetBy(event) ?? last, firstStatus(decision));
  const label = followers.findLast((event) => event.kind === 'label')?.label;
  return { type: 'call', seq: decision.seq, decision, followers, status, label };
}

function firstStatus({ action, status }: EventOf<'decision'>): RowStatus {
  if (action === 'refuse') return status ?? 'POLICY_DENIED';
  return action === 'ask' ? 'PENDING' : 'RUNNING';
}

/** The status that a call has after this event, if the event changes it. */
export function statusSetBy(event: AuditEvent): RowStatus | undefined {
  switch (event.kind) {
    case 'decision':
      return firstStatus(event);
    case 'approval':
    case 'start':
      return 'RUNNING';
    case 'rejection':
      return 'REJECTED';
    case 'expiry':
      return 'EXPIRED';
    case 'staleness':
      return 'APPROVAL_STALE';
    case 'outcome':
      if (event.delivery === 'withheld') return 'RESULT_WITHHELD';
      return event.status === 'EXECUTED' && event.approval_id ? 'APPROVED_EXECUTED' : event.status;
    default:
      return undefined;
  }
}
