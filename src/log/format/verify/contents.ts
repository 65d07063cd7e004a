import { digestOfText } from '../../../protocol/digest';
import { strictText } from '../chain';
import { ListDigest } from '../digests';
import type { AuditEvent } from '../event';
import {
  FORMAT,
  frontSchema,
  type Gap,
  ITEM_SCHEMAS,
  type Item,
  isListName,
  type ListName,
  sealSchema,
  VERSION,
} from '../export-format';
import type { Checkpoint } from '../signing';
import { ChainCheck } from './chain-check';
import { at, NO_EXPORT, type Problem } from './problem';
import type { Piece } from './read-pieces';
import type { Evidence } from './signed-checks';

/** Part of a file, as it streams by. Nothing in it is verified until the whole file is. */
export type Batch = { events: AuditEvent[]; rulesets: Item<'rulesets'>[]; definitions: Item<'definitions'>[] };

const NAMES = [...Object.keys(frontSchema.shape), ...Object.keys(ITEM_SCHEMAS), 'seal'];

/** Gathers what the checks need of a file, whatever the order of its members. */
export class Contents {
  readonly chain = new ChainCheck();
  private readonly names = new Set<string>();
  private readonly members = new Map<string, unknown>();
  private readonly lists = new Map<string, ListDigest>();
  private readonly gaps: Gap[] = [];
  private readonly checkpoints: Checkpoint[] = [];
  private fault: Extract<Piece, { type: 'fault' }> | undefined;
  private malformed: ListName | undefined;

  take(pieces: Piece[]): Batch {
    const batch: Batch = { events: [], rulesets: [], definitions: [] };
    for (const piece of pieces) {
      if (piece.type === 'fault') this.fault = piece;
      else if (piece.type === 'member') this.members.set(piece.name, piece.value);
      else if (piece.type === 'item') this.takeItem(piece.name, piece.value, batch);
      else {
        this.names.add(piece.name);
        if (isListName(piece.name) && piece.name !== 'events') this.lists.set(piece.name, new ListDigest());
      }
    }
    return batch;
  }

  private takeItem(name: ListName, value: unknown, batch: Batch): void {
    if (name === 'events') {
      const event = this.chain.add(value);
      if (event) batch.events.push(event);
      return;
    }
    this.lists.get(name)?.add(strictText(value) ?? '');
    const keepIn = <T>(list: T[], item: T | undefined) => {
      if (item) list.push(item);
      else this.malformed ??= name;
    };
    if (name === 'gaps') keepIn(this.gaps, ITEM_SCHEMAS.gaps.safeParse(value).data);
    else if (name === 'checkpoints') keepIn(this.checkpoints, ITEM_SCHEMAS.checkpoints.safeParse(value).data);
    else if (name === 'rulesets') keepIn(batch.rulesets, ITEM_SCHEMAS.rulesets.safeParse(value).data);
    else keepIn(batch.definitions, ITEM_SCHEMAS.definitions.safeParse(value).data);
  }

  /** Why the file is no export that this version can judge, if it is not. */
  foreignProblem(): Problem | undefined {
    const [format, version] = [this.members.get('format'), this.members.get('version')];
    // A file that breaks off may not have come to its format yet.
    if (format !== FORMAT && !(this.fault && format === undefined && this.chain.trail.count > 0)) {
      const cause = this.fault?.message ?? `Its "format" is not "${FORMAT}".`;
      return { kind: 'unreadable', message: `${NO_EXPORT} ${cause}` };
    }
    if (typeof version !== 'number' || version === VERSION) return undefined;
    const message = `The export is in format ${version}, and this Hatchway reads format ${VERSION}.`;
    return { kind: 'unreadable', message };
  }

  /** What was read, or why the file is not complete enough for its signatures to be checked. */
  evidence(): Evidence | Problem {
    if (this.fault) return this.faultProblem(this.fault.message, this.fault.isCut);
    const edited = (what: string): Problem => ({ kind: 'edited', message: `The export was edited: ${what}.` });
    const extra = [...this.names].find((name) => !NAMES.includes(name));
    if (extra !== undefined) return edited(`its seal does not cover the member ${JSON.stringify(extra.slice(0, 80))}`);
    const missing = NAMES.find((name) => name !== 'labels' && !this.names.has(name));
    if (missing) return edited(`it has no "${missing}"`);

    const { seal: sealValue, ...frontValue } = Object.fromEntries(this.members);
    const [front, seal] = [frontSchema.safeParse(frontValue), sealSchema.safeParse(sealValue)];
    if (!front.success) return edited(`its "${String(front.error.issues[0]?.path[0])}" is malformed`);
    if (!seal.success || this.malformed) return edited(`its "${this.malformed ?? 'seal'}" is malformed`);

    const { chain, gaps, checkpoints } = this;
    const digests = new Map([['events', chain.trail.digest()]]);
    for (const [name, value] of Object.entries(frontValue)) digests.set(name, digestOfText(strictText(value) ?? ''));
    for (const [name, list] of this.lists) digests.set(name, list.digest());
    return { front: front.data, seal: seal.data, chain, gaps, checkpoints, digests };
  }

  private faultProblem(message: string, isCut: boolean): Problem {
    const next = this.chain.last.seq + 1;
    const isInEvents = [...this.names].at(-1) === 'events';
    if (isCut && isInEvents) return at(next, 'cut_off', 'was cut off: the file ends before it does');
    if (isCut) return { kind: 'cut_off', message: 'The file was cut off before its end.' };
    if (!isInEvents) return { kind: 'unreadable', message: `The file is damaged. ${message}` };
    return {
      kind: 'edited',
      message: `The file is damaged at event ${next}. ${message}`,
      seqs: { first: next, last: next },
    };
  }
}
