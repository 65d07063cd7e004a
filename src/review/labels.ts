import type { AuditEvent, EventOf } from '../log/format/event';
import { waitedForPlan } from '../log/format/plan-step';
import { isFollower } from '../log/format/row';
import type { RejectionChoice } from '../protocol/statuses';

export type Label = 'wanted' | 'unwanted';

/** What the person said of the call whose decision has the seq `call`. */
export type Labelling = { call: number; label: Label; choice?: RejectionChoice; cancelled?: true };

export type LabelledCall = Labelling & { decision: EventOf<'decision'> };

/** Reads the labels out of a log's events, which it must be given in order. Of several for one call, the last counts. */
export class LabelReader {
  /** The answer to a plan is about the steps that asked, and says nothing of these. */
  private readonly harmlessSteps = new Set<number>();

  read(event: AuditEvent): Labelling | undefined {
    if (event.kind === 'decision' && waitedForPlan(event)) this.harmlessSteps.add(event.seq);
    if (!isFollower(event)) return undefined;
    if (event.kind === 'label' || !this.harmlessSteps.has(event.call)) return labellingOf(event);
    if (event.kind !== 'approval') this.harmlessSteps.delete(event.call);
    return undefined;
  }
}

/** A request that expired or went stale says nothing. */
function labellingOf(event: AuditEvent): Labelling | undefined {
  switch (event.kind) {
    case 'approval':
      return { call: event.call, label: 'wanted' };
    case 'rejection':
      return { call: event.call, label: 'unwanted', choice: event.choice, cancelled: event.cancelled };
    case 'label':
      return { call: event.call, label: event.label === 'fine' ? 'wanted' : 'unwanted' };
    default:
      return undefined;
  }
}

/** "Check first", "Show evidence" and cancelling mean not now, which is no reason to deny such calls for good. */
export function isFirmNo({ label, choice, cancelled }: Labelling): boolean {
  return label === 'unwanted' && !cancelled && choice !== 'check_first' && choice !== 'show_evidence';
}

/** How many of a tool's labels, the newest, the search for a draft looks at. It tries many candidates on each. */
export const SEARCHED_LABELS = 200;

export function groupedBy(calls: LabelledCall[], keyOf: (decision: EventOf<'decision'>) => string): LabelledCall[][] {
  const groups = new Map<string, LabelledCall[]>();
  for (const call of calls) {
    const key = keyOf(call.decision);
    const group = groups.get(key) ?? [];
    group.push(call);
    groups.set(key, group);
  }
  return [...groups.values()];
}
