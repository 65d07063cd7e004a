import type { Label } from './labels';

export type Entry = { picks: boolean; label?: Label };

const PAGE = 1024;
const [PRESENT, PICKS, WANTED, UNWANTED] = [1, 2, 4, 8];

/**
 * What a replay remembers of each judged call. A label can come any time after its call, and a stream cannot be read
 * ahead, so something must stay: one byte for each event, where the call itself would take a thousand.
 */
export class Ledger {
  private readonly pages = new Map<number, Uint8Array>();

  set(seq: number, { picks, label }: Entry): void {
    const index = Math.floor(seq / PAGE);
    const page = this.pages.get(index) ?? new Uint8Array(PAGE);
    const labelBits = label ? { wanted: WANTED, unwanted: UNWANTED }[label] : 0;
    page[seq % PAGE] = PRESENT | (picks ? PICKS : 0) | labelBits;
    this.pages.set(index, page);
  }

  get(seq: number): Entry | undefined {
    const bits = this.pages.get(Math.floor(seq / PAGE))?.[seq % PAGE];
    if (!bits) return undefined;
    const picks = (bits & PICKS) !== 0;
    if (bits & WANTED) return { picks, label: 'wanted' };
    return bits & UNWANTED ? { picks, label: 'unwanted' } : { picks };
  }
}
