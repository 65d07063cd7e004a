// What one install has signed about its log, in the seals of forwarded batches and of exports.
import type { Labels } from '../../../protocol/forwarding';
import { parseJson } from '../../../protocol/json';
import { type Gap, ITEM_SCHEMAS, isWhole } from '../export-format';
import { type BatchSeal, batchSealSchema, bodyDigest } from '../forwarded';
import { fingerprintOf, isSigned } from '../signing';
import type { Intact } from '../verify/verify-export';
import type { Findings } from './findings';

export class Claims {
  labels: Labels = {};
  /** When it last signed anything, by its own clock. */
  lastHeard = '';
  /** The newest event that it has handed over, and the newest that it has said that it has. */
  through = 0;
  head = 0;
  /** Each event's seq with the digest of a body that was sent for it, and the digests of all other bodies. */
  private readonly bodies = new Set<string>();
  /** By seq. */
  readonly hashes = new Map<number, string[]>();
  readonly sent: Gap[] = [];
  /** Where it has handed over all that it still held. */
  readonly covered: Gap[] = [];
  /** Where it has exported only some. */
  readonly filtered: Gap[] = [];
  private publicKey: string | undefined;

  constructor(
    private readonly fingerprint: string,
    private readonly findings: Findings,
  ) {}

  hasSent(body: string, seq?: number): boolean {
    return this.bodies.has(`${seq ?? ''} ${bodyDigest(body)}`);
  }

  addExport({ scope, head, labels = {}, exported }: Intact): void {
    (isWhole(scope) ? this.covered : this.filtered).push([1, head.seq]);
    this.addHash(head.seq, head.hash);
    this.hear(exported, labels, head.seq, head.seq);
  }

  async addSeal(body: string): Promise<void> {
    // The signature covers members that a later version may add.
    const seal = parseJson(body) as BatchSeal;
    const isSound =
      batchSealSchema.safeParse(seal).success &&
      fingerprintOf(seal.public_key) === this.fingerprint &&
      (await isSigned(seal.public_key, 'hatchway-batch', seal));
    if (!isSound) return this.findings.add('edit', "A batch's seal was edited, or was not signed by this install.");
    this.publicKey = seal.public_key;
    for (const [seq, digest] of seal.events) {
      this.bodies.add(`${seq} ${digest}`);
      const run = this.sent.at(-1);
      if (run?.[1] === seq - 1) run[1] = seq;
      else this.sent.push([seq, seq]);
    }
    for (const digest of seal.others) this.bodies.add(` ${digest}`);
    for (const seq of seal.damaged) this.findings.at('edit', "edited in the browser's own database", seq);
    this.covered.push([seal.after + 1, seal.through]);
    this.hear(seal.time, seal.labels, seal.through, seal.head);
  }

  /** After the seals, which have the key. */
  async addCheckpoint(body: string): Promise<void> {
    const { data } = ITEM_SCHEMAS.checkpoints.safeParse(parseJson(body));
    if (data && (await isSigned(this.publicKey ?? '', 'hatchway-checkpoint', data))) this.addHash(data.seq, data.hash);
    else this.findings.add('edit', 'A checkpoint was edited, or was not signed by this install.');
  }

  private addHash(seq: number, hash: string): void {
    this.hashes.set(seq, [...(this.hashes.get(seq) ?? []), hash]);
  }

  private hear(time: string, labels: Labels, through: number, head: number): void {
    if (time >= this.lastHeard) [this.lastHeard, this.labels] = [time, labels];
    this.through = Math.max(this.through, through);
    this.head = Math.max(this.head, head);
  }
}
