// A fleet's records come mixed, repeated and in any order. They wait in a temporary file, and only their places are in memory.
import { closeSync, mkdtempSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Copy } from '../../log/format/fleet/merge';
import type { RecordType } from '../../log/format/forwarded';

const WRITE_EVERY = 1 << 20;

export class Spill {
  private readonly folder = mkdtempSync(join(tmpdir(), 'hatchway-fleet-'));
  private readonly file = openSync(join(this.folder, 'records'), 'w+', 0o600);
  private unwritten: string[] = [];
  private written = 0;
  private size = 0;

  constructor() {
    // An open file outlives its name, so that nothing is left of a run that is killed. On Windows it does not.
    if (process.platform !== 'win32') rmSync(this.folder, { recursive: true });
  }

  add(text: string): [start: number, length: number] {
    const [start, length] = [this.size, Buffer.byteLength(text)];
    this.unwritten.push(text);
    this.size += length;
    if (this.size - this.written > WRITE_EVERY) this.flush();
    return [start, length];
  }

  read(start: number, length: number): string {
    if (this.unwritten.length) this.flush();
    const bytes = Buffer.allocUnsafe(length);
    readSync(this.file, bytes, 0, length, start);
    return bytes.toString();
  }

  private flush(): void {
    writeFileSync(this.file, Buffer.concat(this.unwritten.map((text) => Buffer.from(text))));
    [this.unwritten, this.written] = [[], this.size];
  }

  close(): void {
    closeSync(this.file);
    rmSync(this.folder, { recursive: true, force: true });
  }
}

/** The numbers that a shelf keeps of each record: its seq, start and length. */
const STRIDE = 3;

/** The places of the records of one export, or of all that one install has forwarded. */
export class Shelf {
  private readonly places = new Map<RecordType, number[]>();

  constructor(
    private readonly spill: Spill,
    private readonly isExported: boolean,
  ) {}

  add(type: RecordType, seq: number, body: string): void {
    const places = this.places.get(type) ?? [];
    places.push(seq, ...this.spill.add(body));
    this.places.set(type, places);
  }

  *entries(type: RecordType): Generator<{ seq: number; read(): Copy }> {
    const places = this.places.get(type) ?? [];
    for (let at = 0; at < places.length; at += STRIDE) {
      const [seq = 0, start = 0, length = 0] = places.slice(at, at + STRIDE);
      yield { seq, read: () => ({ body: this.spill.read(start, length), isExported: this.isExported }) };
    }
  }
}
