// What a review of many logs has to say of one of them.
import type { Gap } from '../export-format';

/** The first five mean that the log cannot be trusted as it stands. */
export type FindingKind =
  'gap' | 'fork' | 'edit' | 'assertion' | 'wrong_key' | 'erasure' | 'dropped' | 'partial' | 'quiet';

/** `message` is a sentence, and may quote the log. */
export type Finding = { kind: FindingKind; message: string; seqs?: { first: number; last: number } };

const FAULTS: FindingKind[] = ['gap', 'fork', 'edit', 'assertion', 'wrong_key'];

export const isFault = ({ kind }: Finding) => FAULTS.includes(kind);

/** Gathers findings, and joins those that say the same of neighbouring events. */
export class Findings {
  private readonly found: { kind: FindingKind; what: string; run?: Gap }[] = [];
  private readonly lastRuns = new Map<string, Gap>();

  /** `what` follows "Event 7:" or "Events 7 to 9:". */
  at(kind: FindingKind, what: string, first: number, last = first): void {
    const before = this.lastRuns.get(what);
    if (before && before[0] <= first && before[1] >= first - 1) before[1] = Math.max(before[1], last);
    else {
      const run: Gap = [first, last];
      this.lastRuns.set(what, run);
      this.found.push({ kind, what, run });
    }
  }

  add(kind: FindingKind, sentence: string): void {
    this.found.push({ kind, what: sentence });
  }

  all(): Finding[] {
    return this.found.map(({ kind, what, run }) => {
      if (!run) return { kind, message: what };
      const [first, last] = run;
      const events = first === last ? `Event ${first}` : `Events ${first} to ${last}`;
      return { kind, message: `${events}: ${what}.`, seqs: { first, last } };
    });
  }
}
