import { isObject } from '../../../protocol/json';
import { EMPTY_HEAD, type Head, hasItsHash } from '../chain';
import { EventTrail } from '../digests';
import { type AuditEvent, isEvent } from '../event';
import type { Gap } from '../export-format';
import { CHECKPOINT_EVERY } from '../signing';
import { at, firstOf, type Problem } from './problem';

/** Checks what the events of a file show by themselves, and notes what its signatures will be held against. */
export class ChainCheck {
  readonly trail = new EventTrail();
  /** By seq, of the events that may have a checkpoint. */
  readonly hashes = new Map<number, string>();
  /** The spans in which the log says that it removed events, and how many it has ever removed. */
  readonly removals: { spans: Gap[]; total: number } = { spans: [], total: 0 };
  last: Head = EMPTY_HEAD;
  problem: Problem | undefined;

  /** Gives the event if it can be shown: it has an event's shape, and comes in order. */
  add(value: unknown): AuditEvent | undefined {
    const fields = isObject(value) ? value : {};
    const event = isEvent(value) ? value : undefined;
    const isSound = hasItsHash(fields);
    const { last } = this;
    // An edit may have changed the seq itself.
    const seq = event && (isSound || event.prev !== last.hash) ? event.seq : this.likelySeq(fields.seq, fields.prev);
    const head = { seq, hash: String(fields.hash) };
    this.trail.add(head);

    if (!isSound) this.note(at(seq, 'edited', 'was edited: it does not match its hash'));
    else if (!event) this.note(at(seq, 'edited', 'is not of this format: it was edited, or a later Hatchway wrote it'));
    else if (seq === last.seq) this.note(at(seq, 'reordered', 'appears twice'));
    else if (seq < last.seq) this.note(at(seq, 'reordered', `was reordered: it comes after event ${last.seq}`));
    else if (seq === last.seq + 1 && event.prev !== last.hash) this.note(brokenLink(seq));
    if (seq <= last.seq) return undefined;

    this.last = head;
    if (seq % CHECKPOINT_EVERY === 0) this.hashes.set(seq, head.hash);
    if (event?.kind === 'removal') {
      // A removal by age also stands for the earlier removals whose records it took.
      this.removals.spans.push([event.cause === 'age' ? 1 : event.first, event.last]);
      this.removals.total = event.total;
    }
    return event?.seq === seq ? event : undefined;
  }

  private likelySeq(seq: unknown, prev: unknown): number {
    const isPlausible = typeof seq === 'number' && Number.isSafeInteger(seq) && seq > this.last.seq;
    return isPlausible && prev !== this.last.hash ? seq : this.last.seq + 1;
  }

  private note(problem: Problem): void {
    this.problem = firstOf([this.problem, problem]);
  }
}

function brokenLink(seq: number): Problem {
  if (seq === 1) return at(1, 'edited', 'was edited: it does not start a chain');
  const message = `Event ${seq - 1} or ${seq} was edited: the second does not follow from the first.`;
  return { kind: 'edited', message, seqs: { first: seq - 1, last: seq } };
}
