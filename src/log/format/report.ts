import { type Calls, callsOf } from './counting';
import { CutCalls } from './cut-calls';
import type { AuditEvent, EventOf } from './event';
import { sitesOf } from './event-sites';
import { mannerOfEnding } from './row';

export const TALLIES = [
  'verdict',
  'risk',
  'decidedBy',
  'approval',
  'outcome',
  'signal',
  'agent',
  'site',
  'tool',
  'other',
] as const;
export type Tally = (typeof TALLIES)[number];

/** Counts over the events of an export. */
export class Report {
  calls = 0;
  period: { first: string; last: string } | undefined;
  readonly cut = new CutCalls();
  private readonly tallies = new Map<Tally, Map<string, number>>();
  /** Those that await their outcome. */
  private readonly rechecks = new Set<number>();

  /** Calls that count as `OUTCOME_UNKNOWN`, until a late result completes them. */
  private readonly unknown = new Set<number>();

  /** Before the events of another install, whose seqs are its own. */
  beginLog(install: string): void {
    this.cut.beginLog(install);
    this.rechecks.clear();
    this.unknown.clear();
  }

  add(event: AuditEvent): void {
    this.period ??= { first: event.time, last: event.time };
    if (event.time < this.period.first) this.period.first = event.time;
    if (event.time > this.period.last) this.period.last = event.time;
    this.calls += callsOf(event)?.count ?? 0;
    this.cut.add(event);
    for (const [tally, name, count = 1] of this.recheckCounts(event) ?? [
      ...this.corrections(event),
      ...countsOf(event),
    ]) {
      const counts = this.tallies.get(tally) ?? new Map<string, number>();
      this.tallies.set(tally, counts.set(name, (counts.get(name) ?? 0) + count));
    }
  }

  /** A read that Hatchway itself repeated is no agent's call, so it and its outcome stay out of the calls' figures. */
  private recheckCounts(event: AuditEvent): Count[] | undefined {
    if (event.kind === 'outcome' && this.rechecks.delete(event.call)) return [];
    if (event.kind !== 'decision' || event.via !== 'recheck') return undefined;
    this.rechecks.add(event.seq);
    return [['other', 'reads repeated by Hatchway']];
  }

  private corrections(event: AuditEvent): Count[] {
    if (event.kind !== 'outcome') return [];
    const wasUnknown = this.unknown.delete(event.call);
    if (event.status === 'OUTCOME_UNKNOWN') this.unknown.add(event.call);
    return wasUnknown ? [['outcome', 'OUTCOME_UNKNOWN', -1]] : [];
  }

  /** The largest first. */
  counts(tally: Tally): [name: string, count: number][] {
    return [...(this.tallies.get(tally) ?? [])]
      .filter(([, count]) => count > 0)
      .sort(([a, aCount], [b, bCount]) => bCount - aCount || (a < b ? -1 : 1));
  }
}

type Count = [Tally, string, number?];

/** A call in another site's frame is one of both sites, as it is in Activity. */
function callCounts(event: EventOf<'decision' | 'refusals'>, { count, verdict, risk, decidedBy }: Calls): Count[] {
  const { top, frame } = sitesOf(event);
  const decider = decidedBy && ('id' in decidedBy ? `${decidedBy.by} ${decidedBy.id}` : decidedBy.by);
  const names: [Tally, string | false | undefined][] = [
    ['verdict', verdict],
    ['risk', risk ?? 'not recorded'],
    ['decidedBy', decider ?? 'not recorded'],
    ['site', top],
    ['site', frame !== top && frame],
    ['tool', `${event.tool || 'other tools'} on ${top}`],
    ['agent', event.agent],
    ['approval', event.kind === 'decision' && event.action === 'ask' && 'asked'],
    ['other', event.kind === 'refusals' && 'calls refused in bulk'],
  ];
  return names.flatMap(([tally, name]): Count[] => (name ? [[tally, name, count]] : []));
}

/** As Activity shows it: a call that returned has not always done its job. */
function outcomeOf(event: EventOf<'outcome'>): string {
  if (event.reason_code === 'site_reported_failure') return 'FAILED';
  return mannerOfEnding(event)?.toUpperCase() ?? event.status;
}

function countsOf(event: AuditEvent): Count[] {
  const found = 'receipts' in event ? (event.receipts?.flatMap(({ signals }) => signals) ?? []) : [];
  const signals = [...new Set(found.map(({ type }) => type))].map((type): Count => ['signal', type]);
  switch (event.kind) {
    case 'decision':
    case 'refusals': {
      const calls = callsOf(event);
      return calls ? [...callCounts(event, calls), ...signals] : [];
    }
    case 'outcome':
      return [['outcome', event.late ? `${outcomeOf(event)} (late)` : outcomeOf(event)], ...signals];
    case 'approval':
      return [['approval', event.assertion ? 'approved with a passkey' : 'approved']];
    case 'rejection':
      return [['approval', mannerOfEnding(event) ?? 'rejected']];
    case 'expiry':
      return [['approval', 'expired']];
    case 'staleness':
      return [['approval', 'stale']];
    case 'asked_again':
      return [['approval', 'asked again']];
    case 'hold':
      return [['other', `held page ${event.change === 'blocked' ? 'blocked input' : event.change}`]];
    case 'start':
      return [];
    case 'undo':
      if (event.status === 'STARTED') return [];
      return [['other', event.status === 'EXECUTED' ? 'undo' : 'failed undo']];
    case 'removal':
      return [['other', `events removed (${event.cause})`, event.count]];
    case 'label':
      return [['other', `label: ${event.label}`]];
    default:
      return [['other', event.kind]];
  }
}
