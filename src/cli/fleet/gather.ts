// Reads exports and collectors' files, and sorts what they hold by install.
import type { Copy } from '../../log/format/fleet/merge';
import { isOtlp, recordsIn, requestsIn } from '../../log/format/fleet/otlp-lines';
import type { Holdings } from '../../log/format/fleet/review-install';
import { NO_EXPORT } from '../../log/format/verify/problem';
import { type Intact, verifyExport } from '../../log/format/verify/verify-export';
import { invalidTextSentence } from '../../protocol/decode-text';
import { parseJson } from '../../protocol/json';
import { linesOf } from './lines';
import type { Source } from './sources';
import { Shelf, type Spill } from './spill';

/** `isFault`: the file should have been a sound log. */
export type FileNote = { path: string; message: string; isFault: boolean };

type Install = { exports: Intact[]; exported: Shelf[]; forwarded: Shelf };

const MOST_NOTED_LINES = 5;

export class Gathering {
  readonly notes: FileNote[] = [];
  private readonly installs = new Map<string, Install>();

  constructor(private readonly spill: Spill) {}

  /** `isFound`: it merely lay in a folder, where there may be files of other kinds. */
  async add(source: Source, isFound = false): Promise<void> {
    if (source.kind === 'collector') return this.addCollectorFile(source);
    if (source.kind === 'export') return this.addExport(source, isFound);
    this.notes.push({ path: source.path, message: 'It is empty.', isFault: false });
  }

  private install(fingerprint: string): Install {
    const install = this.installs.get(fingerprint) ?? {
      exports: [],
      exported: [],
      forwarded: new Shelf(this.spill, false),
    };
    this.installs.set(fingerprint, install);
    return install;
  }

  /** Nothing of a broken export counts, not even whose it says that it is. */
  private async addExport({ path, chunks }: Source, isFound: boolean): Promise<void> {
    const shelf = new Shelf(this.spill, true);
    const verification = await verifyExport(chunks, {
      onBatch({ events, rulesets }) {
        for (const event of events) shelf.add('event', event.seq, JSON.stringify(event));
        for (const ruleset of rulesets) shelf.add('ruleset', 0, JSON.stringify(ruleset));
      },
    });
    if (!verification.intact) {
      const { message } = verification.problem;
      return void this.notes.push({ path, message, isFault: !isFound || !message.startsWith(NO_EXPORT) });
    }
    const { exports, exported } = this.install(verification.fingerprint);
    exports.push(verification);
    exported.push(shelf);
  }

  private async addCollectorFile({ path, chunks }: Source): Promise<void> {
    const note = (message: string, isFault = true) => this.notes.push({ path, message, isFault });
    let [number, damaged] = [0, 0];
    for await (const line of linesOf(chunks)) {
      number++;
      if (!line) return void note(`Line ${number} is longer than 64 MB, so the rest was not read.`);
      // No fault by itself: a crash can cut a character in half, and a record that has changed fails its seal.
      if (line.invalidIn) note(invalidTextSentence(`Line ${number}`, line.invalidIn), false);
      const requests = requestsIn(line.text);
      for (const [at, request] of requests.entries()) {
        const records = recordsIn(request);
        for (const { install, type, seq, body } of records ?? []) this.install(install).forwarded.add(type, seq, body);
        if (records) continue;
        // If it was not sent again, its events show as a gap.
        const isCutOff = isOtlp(request) && (line.isLast || at < requests.length - 1) && !parseJson(request);
        if (isCutOff)
          note(`Line ${number} has a request that is cut off, as when the collector stops or is still writing.`, false);
        else if (++damaged <= MOST_NOTED_LINES)
          note(
            `Line ${number} is damaged. Each line must be one OTLP request in JSON, as the collector or jq -c writes it.`,
          );
      }
    }
    if (damaged > MOST_NOTED_LINES) note(`${damaged - MOST_NOTED_LINES} more lines are damaged.`);
  }

  *holdings(): Generator<Holdings> {
    for (const [fingerprint, { exports, exported, forwarded }] of this.installs) {
      const shelves = [...exported, forwarded];
      yield {
        fingerprint,
        exports,
        *copiesOf(type) {
          for (const shelf of shelves) for (const { read } of shelf.entries(type)) yield read();
        },
        *events() {
          const entries = shelves.flatMap((shelf) => [...shelf.entries('event')]).sort((a, b) => a.seq - b.seq);
          let copies: Copy[] = [];
          for (const [at, { seq, read }] of entries.entries()) {
            copies.push(read());
            if (entries[at + 1]?.seq === seq) continue;
            yield [seq, copies];
            copies = [];
          }
        },
      };
    }
  }
}
