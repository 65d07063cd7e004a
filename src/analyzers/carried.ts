import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import type { Json } from '../protocol/json';
import { LIMITS } from '../protocol/limits';
import type { Scan, Signal } from '../protocol/signals';
import { type Fingerprinter, fingerprinter } from './carried/fingerprint';
import { findPassages } from './carried/passages';
import { BUCKET_SIZE, BUCKETS, FingerprintStore, type SavedFingerprints } from './carried/store';
import { type Distinctive, findValues } from './carried/values';
import { findDecoded } from './decodings';
import { SignalList } from './signal-list';
import { forEachText } from './texts';

const CONFIDENCE = { email: 0.95, id: 0.9, number: 0.85, passage: 0.85 };
const MOST_FROM_A_RESULT = BUCKET_SIZE * 0.75;
/** Characters of one result. The bucket for passages is full long before this much prose has been read. */
const MOST_READ = { values: LIMITS.resultBytes, passages: 512 * 1024 };
const FINDERS = { values: findValues, passages: findPassages };

function findDistinctive(text: string): Distinctive[] {
  return text.length < 6 ? [] : findDecoded(text, (plain) => findValues(plain).concat(findPassages(plain)));
}

/** Notices data from one site's results in the input to another. It keeps keyed fingerprints, never the data. */
export class CarriedData {
  readonly #fingerprint: Fingerprinter;
  readonly #store: FingerprintStore;

  /** `key` is a random secret. `saved` is what `toJSON` and `remember` gave under the same key. */
  constructor(key: string, saved?: SavedFingerprints) {
    this.#fingerprint = fingerprinter(new Int32Array(sha256(utf8ToBytes(key)).slice().buffer));
    this.#store = new FingerprintStore(saved);
  }

  /** Notes what a call returned, apart from what it echoed of its `input`. Gives what it noted, for storing. */
  remember(site: string, origin: string, result: Json, now: number, input: Json = null): SavedFingerprints {
    const found = { values: new Set<number>(), passages: new Set<number>() };
    const unread = { ...MOST_READ };
    forEachText(result, (text, { key }, role) => {
      if (text.length < 6) return;
      for (const bucket of BUCKETS) {
        const prints = found[bucket];
        if (prints.size >= MOST_FROM_A_RESULT || (bucket === 'passages' && role !== 'string')) continue;
        const read = text.slice(0, unread[bucket]);
        unread[bucket] -= read.length;
        for (const { units, ordinary } of findDecoded(read, (plain) => FINDERS[bucket](plain, key))) {
          if (!ordinary && prints.add(this.#fingerprint(units)).size >= MOST_FROM_A_RESULT) break;
        }
      }
    });
    if (found.values.size + found.passages.size === 0) return [];
    forEachText(input, (text) => {
      for (const { kind, units } of findDistinctive(text)) {
        found[kind === 'passage' ? 'passages' : 'values'].delete(this.#fingerprint(units));
      }
    });
    const noted = BUCKETS.map((name) => ({ site, name, origin, time: now, prints: [...found[name]] }));
    for (const { name, prints } of noted) this.#store.add(site, name, prints, { origin, time: now });
    return noted.filter(({ prints }) => prints.length);
  }

  inspect(site: string, input: Json, digest: string, now: number): Scan {
    const list = new SignalList();
    const sourceOf = this.#store.seenFrom(site, now);
    if (sourceOf) {
      forEachText(input, (text, spot, role) => {
        for (const signal of this.#signalsIn(text, sourceOf)) list.add(signal, spot, role);
      });
    }
    return { analyzer: 'carried', version: 1, digest, covers: ['input.carried_data'], signals: list.signals() };
  }

  /** Findings that overlap, such as the samples of one passage, make one signal. */
  #signalsIn(text: string, sourceOf: (print: number) => { origin: string } | undefined): Signal[] {
    const signals: Signal[] = [];
    for (const { kind, units, span } of findDistinctive(text)) {
      const source = sourceOf(this.#fingerprint(units))?.origin;
      if (source === undefined) continue;
      const last = signals.at(-1);
      if (last?.span && last.source === source && span[0] <= last.span[1] && last.span[0] <= span[1]) {
        last.span = [Math.min(last.span[0], span[0]), Math.max(last.span[1], span[1])];
      } else signals.push({ type: 'input.carried_data', confidence: CONFIDENCE[kind], kind, span, source });
    }
    return signals;
  }

  /** For when the person erases a site's data. */
  forget(site: string): void {
    this.#store.forget(site);
  }

  toJSON(): SavedFingerprints {
    return this.#store.toJSON();
  }
}
