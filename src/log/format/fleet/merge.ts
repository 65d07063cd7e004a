// Makes one log of all the copies of an install's events, and says where they fall short of one.
import { parseJson } from '../../../protocol/json';
import { EMPTY_HEAD, type Head } from '../chain';
import { type AuditEvent, type EventOf, isEvent } from '../event';
import type { Gap } from '../export-format';
import type { ForwardedEvent } from '../withholding';
import type { Claims } from './claims';
import type { Findings } from './findings';
import { split } from './runs';

/** `isExported`: it comes from an export that has been verified. */
export type Copy = { body: string; isExported: boolean };

export class Merge {
  events = 0;
  duplicates = 0;
  private last: Head = EMPTY_HEAD;
  private seen = 0;
  private readonly missing: Gap[] = [];
  private readonly removals: Gap[] = [];

  constructor(
    private readonly claims: Claims,
    private readonly findings: Findings,
  ) {}

  /** Takes all the copies of one seq, by rising seq. Gives the event if the install has vouched for it. */
  add(seq: number, copies: Copy[]): AuditEvent | undefined {
    // A forged seq must not make a gap of all that lies before it.
    if (seq <= this.claims.through) {
      if (seq > this.seen + 1) this.missing.push([this.seen + 1, seq - 1]);
      this.seen = seq;
    }
    const sound = copies.flatMap((copy) => this.read(seq, copy) ?? []);
    const event = sound.find(({ withheld }) => !withheld) ?? sound[0];
    if (!event) return undefined;
    this.events++;
    const hashes = [...sound.map(({ hash }) => hash), ...(this.claims.hashes.get(seq) ?? [])];
    if (hashes.some((hash) => hash !== event.hash))
      this.findings.at('fork', 'signed in two versions, as by a profile that was copied, restored or rewritten', seq);
    else if (seq === this.last.seq + 1 && event.prev !== this.last.hash)
      this.findings.at('fork', 'not a sequel to the event before', seq);
    else this.duplicates += sound.length - 1;
    this.last = event;
    if (event.kind === 'removal') this.addRemoval(event);
    return event;
  }

  private read(seq: number, { body, isExported }: Copy): ForwardedEvent | undefined {
    if (isExported) return JSON.parse(body);
    // The seal says whether it had its hash when it was sent, so its digest is all that is left to check.
    const event = this.claims.hasSent(body, seq) ? parseJson(body) : undefined;
    if (isEvent(event)) return event;
    const what = event
      ? 'not of this format: a later Hatchway may have written it'
      : 'edited, or in no batch that this install has sealed';
    this.findings.at('edit', what, seq);
    return undefined;
  }

  private addRemoval({ cause, site, count, first, last, unsent, time }: EventOf<'removal'>): void {
    // A removal by age also stands for the earlier removals whose records it took.
    this.removals.push([cause === 'age' ? 1 : first, last]);
    const before = unsent ? `, ${unsent} of them before they were forwarded` : '';
    if (cause === 'erasure') this.findings.at('erasure', `${count} of ${site} erased at ${time}${before}`, first, last);
    else if (unsent) this.findings.at('dropped', `${count} pruned at ${time}${before}`, first, last);
  }

  /** Names the events of which no copy came. Gives whether any is missing without a reason. */
  finish(): boolean {
    const { claims, findings } = this;
    const [lost, unsent] = split([...this.missing, [this.seen + 1, claims.through]], claims.sent);
    const [absent, uncovered] = split(unsent, claims.covered);
    const [, unexplained] = split(absent, this.removals);
    const [filtered, unknown] = split(uncovered, claims.filtered);
    for (const run of lost) findings.at('gap', 'sent, but missing from these files', ...run);
    for (const run of unknown) findings.at('gap', 'missing from these files', ...run);
    for (const run of unexplained) findings.at('gap', 'removed, with no record of that in these files', ...run);
    if (filtered.length) findings.add('partial', 'Some of its events lie outside the scope of its filtered exports.');
    if (claims.head > claims.through) findings.at('partial', 'not yet forwarded', claims.through + 1, claims.head);
    return lost.length + unknown.length + unexplained.length > 0;
  }
}
