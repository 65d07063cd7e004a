import type { CallStatus, RequestStatus } from '../../protocol/statuses';
import type { AuditEvent, EventOf } from './event';

/** An event that belongs to the call of an earlier decision. */
export type Follower = Extract<AuditEvent, { call: number }>;

export type RowStatus = CallStatus | RequestStatus | 'RUNNING' | 'EXECUTED' | 'NOT_RUN';

/** `followers` are in the order in which they happened. `isCut`: it is read from a file that ends before the call does. */
type OfCall = { seq: number; followers: Follower[]; label?: EventOf<'label'>['label']; isCut?: true };

/** The story of one call. */
export type CallRow = OfCall & { type: 'call'; decision: EventOf<'decision'>; status: RowStatus };
/** What there is of a call whose decision was removed, or lies outside the file. It stands where `first` does. */
export type RestRow = OfCall & { type: 'rest'; first: Follower; status?: RowStatus };
export type EventRow = { type: 'event'; seq: number; event: Exclude<AuditEvent, Follower | EventOf<'decision'>> };
export type Row = CallRow | RestRow | EventRow;

type EndingManner = 'corrected' | 'cancelled' | 'unconfirmed' | 'undone';
export type Manner = 'granted' | 'paused' | 'warned' | 'recheck' | EndingManner;

const STARTED = new Set<RowStatus | undefined>([
  'RUNNING',
  'EXECUTED',
  'APPROVED_EXECUTED',
  'RESULT_WITHHELD',
  'FAILED',
  'OUTCOME_UNKNOWN',
]);

export function isFollower(event: AuditEvent): event is Follower {
  // By kind too: an export from elsewhere could give a decision a `call`, to hide it.
  return event.kind !== 'decision' && 'call' in event;
}

/** The seq of the decision of the call that an event is part of. */
export function callOf(event: AuditEvent): number | undefined {
  if (isFollower(event)) return event.call;
  return event.kind === 'decision' ? event.seq : undefined;
}

export const isOpen = (status: RowStatus | undefined) => status === 'PENDING' || status === 'RUNNING';
export const hasStarted = (status: RowStatus | undefined) => STARTED.has(status);

/** The row that begins with `head`. `followers` are all those of its call. */
export function rowOf(head: AuditEvent, followers: Follower[], isFile: boolean): Row {
  const { seq } = head;
  const latest = latestStatus(followers);
  const label = followers.findLast((event) => event.kind === 'label')?.label;
  const ofCall = (status?: RowStatus): OfCall => ({
    seq,
    followers,
    label,
    ...(isFile && isOpen(status) && { isCut: true }),
  });
  if (isFollower(head)) return { type: 'rest', first: head, status: latest, ...ofCall(latest) };
  if (head.kind !== 'decision') return { type: 'event', seq, event: head };
  const status = latest ?? firstStatus(head);
  return { type: 'call', decision: head, status, ...ofCall(status) };
}

export function latestStatus(events: AuditEvent[]): RowStatus | undefined {
  return events.reduce<RowStatus | undefined>((last, event) => statusSetBy(event) ?? last, undefined);
}

/** What sets a call that ran without asking apart from the ordinary one. */
export function mannerOf({ decided_by: { by }, verdict, via }: EventOf<'decision'>): Manner | undefined {
  if (by === 'grant') return 'granted';
  if (by === 'pause') return 'paused';
  if (verdict === 'warn') return 'warned';
  return via === 'recheck' ? 'recheck' : undefined;
}

/** An ending that its status alone would misname. */
export function mannerOfEnding(event: AuditEvent): EndingManner | undefined {
  if (event.kind === 'rejection' && event.corrected) return 'corrected';
  if (event.kind === 'rejection' && event.cancelled) return 'cancelled';
  if (event.kind === 'undo' && event.status === 'EXECUTED') return 'undone';
  return event.kind === 'outcome' && event.reason_code === 'site_wants_approval' ? 'unconfirmed' : undefined;
}

/** The status as a row words it. */
export function shownStatus(row: CallRow | RestRow): RowStatus | Manner | 'cut' | undefined {
  if (row.isCut) return 'cut';
  const ending = row.followers.map(mannerOfEnding).findLast(Boolean);
  if (ending) return ending;
  return (row.type === 'call' && row.status === 'EXECUTED' && mannerOf(row.decision)) || row.status;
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
    case 'asked_again':
      return 'PENDING';
    case 'rejection':
      return 'REJECTED';
    case 'expiry':
      return 'EXPIRED';
    case 'staleness':
      return 'APPROVAL_STALE';
    case 'outcome':
      if (event.delivery === 'withheld') return 'RESULT_WITHHELD';
      if (event.reason_code === 'site_reported_failure') return 'FAILED';
      return event.status === 'EXECUTED' && event.approval_id ? 'APPROVED_EXECUTED' : event.status;
    default:
      return undefined;
  }
}
