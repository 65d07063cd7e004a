import type { AuditEvent } from '../audit/event';
import { type Labelling, LabelReader } from './labels';

/** Drafts and tuning look at this many labels, the newest. A replay counts all of them. */
export const RECENT_LABELS = 2000;

export type Firing = { count: number; last: string };

function rulesFiredIn(event: AuditEvent): string[] {
  if (event.kind === 'outcome') return event.matched ?? [];
  return event.kind === 'decision' && event.via !== 'recheck' ? [...event.matched, ...(event.shadowed ?? [])] : [];
}

/** What one pass over the log finds: the newest labels, and how often each rule fired. More events can follow. */
export class Survey {
  readonly labels = new Map<number, Labelling>();
  readonly firings = new Map<string, Firing>();
  /** The seq of the newest event that gave a label. */
  labelledAt = 0;
  private readonly reader = new LabelReader();

  add(events: AuditEvent[]): void {
    for (const event of events) {
      const labelling = this.reader.read(event);
      if (labelling) this.addLabel(labelling, event.seq);
      for (const id of new Set(rulesFiredIn(event))) {
        this.firings.set(id, { count: (this.firings.get(id)?.count ?? 0) + 1, last: event.time });
      }
    }
  }

  private addLabel(labelling: Labelling, seq: number): void {
    this.labelledAt = seq;
    this.labels.delete(labelling.call);
    this.labels.set(labelling.call, labelling);
    const [oldest] = this.labels.size > RECENT_LABELS ? this.labels.keys() : [];
    if (oldest !== undefined) this.labels.delete(oldest);
  }
}
