import type { AuditEvent } from './event';
import { sitesOf } from './event-sites';

export const TALLIES = [
  'verdict',
  'risk',
  'decidedBy',
  'approval',
  'outcome',
  'signal',
  'site',
  'tool',
  'other',
] as const;
export type Tally = (typeof TALLIES)[number];

/** Counts over the events of an export. */
export class Report {
  calls = 0;
  period: { first: string; last: string } | undefined;
  private readonly tallies = new Map<Tally, Map<string, number>>();
  /** Those that await their outcome. */
  private readonly rechecks = new Set<number>();

  /** Calls that count as `OUTCOME_UNKNOWN`, until a late result completes them. */
  private readonly unknown = new Set<number>();

  add(event: AuditEvent): void {
    this.period ??= { first: event.time, last: event.time };
    if (event.time < this.period.first) this.period.first = event.time;
    if (event.time > this.period.last) this.period.last = event.time;
    if (event.kind === 'decision' && event.via !== 'recheck') this.calls++;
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

function countsOf(event: AuditEvent): Count[] {
  const found = 'receipts' in event ? (event.receipts?.flatMap(({ signals }) => signals) ?? []) : [];
  const signals = [...new Set(found.map(({ type }) => type))].map((type): Count => ['signal', type]);
  switch (event.kind) {
    case 'decision': {
      const { top } = sitesOf(event);
      const decider = event.decided_by;
      const counts: Count[] = [
        ['verdict', event.verdict],
        ['risk', event.risk],
        ['decidedBy', 'id' in decider ? `${decider.by} ${decider.id}` : decider.by],
        ['site', top],
        ['tool', `${event.tool} on ${top}`],
      ];
      if (event.action === 'ask') counts.push(['approval', 'asked']);
      return [...counts, ...signals];
    }
    case 'outcome':
      return [['outcome', event.late ? `${event.status} (late)` : event.status], ...signals];
    case 'approval':
      return [['approval', event.assertion ? 'approved with a passkey' : 'approved']];
    case 'rejection':
      return [['approval', 'rejected']];
    case 'expiry':
      return [['approval', 'expired']];
    case 'staleness':
      return [['approval', 'stale']];
    case 'start':
      return [];
    case 'refusals':
      return [['other', 'calls refused in bulk', event.count]];
    case 'removal':
      return [['other', `events removed (${event.cause})`, event.count]];
    case 'label':
      return [['other', `label: ${event.label}`]];
    default:
      return [['other', event.kind]];
  }
}
