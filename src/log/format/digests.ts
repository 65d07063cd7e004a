import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { utf8 } from './bytes';
import type { Head } from './chain';
import type { Gap, Seal } from './export-format';

/** The digest of a list's RFC 8785 text, fed with the text of one item at a time. */
export class ListDigest {
  private readonly hash = sha256.create().update(utf8('['));
  private separator = '';

  add(text: string): void {
    this.hash.update(utf8(this.separator + text));
    this.separator = ',';
  }

  digest(): string {
    return bytesToHex(this.hash.clone().update(utf8(']')).digest());
  }
}

const MOST_MARKS = 1024;

/** What a seal says of a run of events. The writer and the verifier each keep one, and the two must agree. */
export class EventTrail {
  count = 0;
  private lastSeq = 0;
  private readonly hash = sha256.create();
  private readonly innerGaps: Gap[] = [];
  private strideMarks: Seal['marks'] = [];
  private stride = 1;

  add({ seq, hash }: Head): void {
    if (seq > this.lastSeq + 1) this.innerGaps.push([this.lastSeq + 1, seq - 1]);
    this.lastSeq = Math.max(seq, this.lastSeq);
    this.count++;
    this.hash.update(utf8(hash));
    if (this.count % this.stride !== 0) return;
    this.strideMarks.push(this.mark());
    if (this.strideMarks.length <= MOST_MARKS) return;
    this.stride *= 2;
    this.strideMarks = this.strideMarks.filter(([position]) => position % this.stride === 0);
  }

  /** SHA-256 of the events' hashes, joined. */
  digest(): string {
    return bytesToHex(this.hash.clone().digest());
  }

  /** Digests along the way, which tell where a rewritten file begins to differ. A small export has one for each event. */
  marks(): Seal['marks'] {
    return this.count % this.stride === 0 ? this.strideMarks : [...this.strideMarks, this.mark()];
  }

  gaps(headSeq: number): Gap[] {
    return this.lastSeq < headSeq ? [...this.innerGaps, [this.lastSeq + 1, headSeq]] : this.innerGaps;
  }

  private mark(): Seal['marks'][number] {
    return [this.count, this.lastSeq, this.digest().slice(0, 16)];
  }
}
