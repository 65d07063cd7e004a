import type { AuditEvent, EventOf } from '../log/format/event';
import { VERDICTS, type Verdict } from '../protocol/tool';
import { cellOf, emptyMatrix, type Figures, figuresOf } from './figures';
import type { Judge, Judgement } from './judge';
import { type Label, type Labelling, LabelReader } from './labels';
import { Ledger } from './ledger';
import { effectOf, isRuledCall, type Omission } from './logged-call';

export const LISTED_CHANGES = 100;

export type Shift = { from: Verdict; to: Verdict };
export type Change = Shift & {
  seq: number;
  time: string;
  origin: string;
  tool: string;
  ruleId?: string;
  label?: Label;
};

export type ReplayResult = {
  target: Label;
  /** The calls in scope, those that could not be judged included. */
  calls: number;
  unjudged: Record<Omission, number>;
  changed: number;
  shifts: (Shift & { count: number })[];
  /** The newest of the calls that would change, newest first. */
  changes: Change[];
  prompts: { saved: number; added: number };
  figures: Figures;
};

/** Takes the events of a log in order, in one pass, and holds none of them. */
export class Replay {
  private readonly ledger = new Ledger();
  private readonly labels = new LabelReader();
  private readonly matrix = emptyMatrix();
  private readonly unjudged = { not_kept: 0, redacted: 0 };
  private readonly shifts = VERDICTS.flatMap((from) => VERDICTS.map((to) => ({ from, to, count: 0 })));
  private changes: Change[] = [];
  private calls = 0;

  constructor(private readonly subject: Judge) {}

  add(events: AuditEvent[]): void {
    for (const event of events) {
      const labelling = this.labels.read(event);
      if (labelling) this.addLabel(labelling);
      else if (isRuledCall(event)) this.addCall(event);
    }
  }

  result(): ReplayResult {
    const shifts = this.shifts.filter(({ count }) => count > 0).map((shift) => ({ ...shift }));
    const total = (counts: (shift: Shift) => boolean) =>
      shifts.filter(counts).reduce((sum, { count }) => sum + count, 0);
    const newest = this.changes.slice(-LISTED_CHANGES).reverse();
    return {
      target: this.subject.target,
      calls: this.calls,
      unjudged: { ...this.unjudged },
      changed: total(() => true),
      shifts,
      changes: newest.map((change) => ({ ...change, label: this.ledger.get(change.seq)?.label })),
      prompts: { saved: total(({ from }) => from === 'ask'), added: total(({ to }) => to === 'ask') },
      figures: figuresOf(this.matrix),
    };
  }

  private addCall(decision: EventOf<'decision'>): void {
    const judgement = this.subject.judge(decision);
    if (!judgement) return;
    this.calls++;
    if (typeof judgement === 'string') this.unjudged[judgement]++;
    else {
      this.ledger.set(decision.seq, judgement);
      if (judgement.effect !== effectOf(decision)) this.addChange(decision, judgement);
    }
  }

  private addChange(decision: EventOf<'decision'>, { effect: to, ruleId }: Judgement): void {
    const { seq, time, origin, tool } = decision;
    const from = effectOf(decision);
    for (const shift of this.shifts) if (shift.from === from && shift.to === to) shift.count++;
    this.changes.push({ seq, time, origin, tool, from, to, ruleId });
    if (this.changes.length >= 2 * LISTED_CHANGES) this.changes = this.changes.slice(-LISTED_CHANGES);
  }

  private addLabel({ call, label }: Labelling): void {
    const entry = this.ledger.get(call);
    if (!entry) return;
    const { target } = this.subject;
    if (entry.label) this.matrix[cellOf(entry.picks, entry.label, target)]--;
    this.matrix[cellOf(entry.picks, label, target)]++;
    this.ledger.set(call, { picks: entry.picks, label });
  }
}
