import type { AuditEvent } from '../log/format/event';
import type { Lineage } from '../policy/identity';
import { type Labelling, LabelReader } from './labels';

/** Drafts and tuning look at this many labels, the newest. A replay counts all of them. */
export const RECENT_LABELS = 2000;

type Firing = { count: number; last: string };

/** By the ids that the rules had. */
export type Firings = Map<string, Firing>;

function together(a: Firing | undefined, b: Firing): Firing {
  return a ? { count: a.count + b.count, last: Date.parse(a.last) > Date.parse(b.last) ? a.last : b.last } : b;
}

function rulesFiredIn(event: AuditEvent): string[] {
  if (event.kind === 'outcome') return event.matched ?? [];
  const isJudged = event.kind === 'refusals' || (event.kind === 'decision' && event.via !== 'recheck');
  return isJudged ? [...(event.matched ?? []), ...(event.shadowed ?? [])] : [];
}

/** What one pass over the log finds: the newest labels, and how often each rule fired. More events can follow. */
export class Survey {
  readonly labels = new Map<number, Labelling>();
  /** By the version of the person's ruleset, since an id may mean another rule in another version. */
  readonly firings = new Map<string, Firings>();
  /** Those under an admin's ruleset, once more. */
  readonly managedFirings: Firings = new Map();
  /** The seq of the newest event that gave a label. */
  labelledAt = 0;
  private readonly reader = new LabelReader();
  /** An outcome names no version, so it counts for the last that was named. */
  private inForce: { own: string; isManaged?: boolean } = { own: '' };

  add(events: AuditEvent[]): void {
    for (const event of events) {
      const labelling = this.reader.read(event);
      if (labelling) this.addLabel(labelling, event.seq);
      this.addFirings(event);
    }
  }

  private addFirings(event: AuditEvent): void {
    if (event.kind === 'ruleset' && event.cause !== 'managed') this.inForce.own = event.ruleset;
    if ((event.kind === 'decision' || event.kind === 'refusals') && event.ruleset) {
      this.inForce = { own: event.ruleset, isManaged: !!event.managed_ruleset };
    }
    const { own, isManaged } = this.inForce;
    const firing = { count: event.kind === 'refusals' ? event.count : 1, last: event.time };
    for (const id of new Set(rulesFiredIn(event))) {
      const firings: Firings = this.firings.get(own) ?? new Map();
      this.firings.set(own, firings.set(id, together(firings.get(id), firing)));
      if (isManaged) this.managedFirings.set(id, together(this.managedFirings.get(id), firing));
    }
  }

  /** How often each rule of the latest version has fired, in any version of it. */
  firingsOf(lineage: Lineage): Firings {
    const byIdentity = new Map<number | undefined, Firing>();
    for (const [version, firings] of this.firings) {
      for (const [id, firing] of firings) {
        const identity = lineage.identityOf(version, id);
        byIdentity.set(identity, together(byIdentity.get(identity), firing));
      }
    }
    return new Map(
      [...lineage.present()].flatMap(([id, identity]) => {
        const firing = byIdentity.get(identity);
        return firing ? [[id, firing]] : [];
      }),
    );
  }

  private addLabel(labelling: Labelling, seq: number): void {
    this.labelledAt = seq;
    this.labels.delete(labelling.call);
    this.labels.set(labelling.call, labelling);
    const [oldest] = this.labels.size > RECENT_LABELS ? this.labels.keys() : [];
    if (oldest !== undefined) this.labels.delete(oldest);
  }
}
