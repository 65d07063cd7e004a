/** Who returned a value, and when. */
export type Source = { origin: string; time: number };

/** Passages are kept apart from values, so that one long article cannot push out a site's addresses. */
export const BUCKETS = ['values', 'passages'] as const;
export type BucketName = (typeof BUCKETS)[number];

export const BUCKET_SIZE = 8192;
const STORE_SIZE = 65_536;
/** What a bucket costs apart from its fingerprints, so that the number of sites is bounded as well. */
const BUCKET_COST = 16;
const LIFE = 12 * 60 * 60 * 1000;

type Bucket = { site: string; name: BucketName; prints: Map<number, Source> };

export type SavedFingerprints = { site: string; name: BucketName; origin: string; time: number; prints: number[] }[];

function dropOldest(prints: Map<number, Source>, count: number): void {
  let left = count;
  for (const print of prints.keys()) {
    if (left-- <= 0) return;
    prints.delete(print);
  }
}

/** Fingerprints by site. A full store takes from the largest bucket, so no site can empty another's. */
export class FingerprintStore {
  readonly #buckets = new Map<string, Bucket>();

  constructor(saved: SavedFingerprints = []) {
    for (const { site, name, origin, time, prints } of saved) this.add(site, name, prints, { origin, time });
  }

  add(site: string, name: BucketName, prints: number[], source: Source): void {
    if (prints.length === 0) return;
    const bucket = this.#buckets.get(`${name} ${site}`) ?? { site, name, prints: new Map() };
    this.#buckets.set(`${name} ${site}`, bucket);
    for (const print of prints) {
      bucket.prints.delete(print);
      bucket.prints.set(print, source);
    }
    // Dropping many at a time, because a Map is slow to find its oldest entry after each deletion.
    if (bucket.prints.size > BUCKET_SIZE) dropOldest(bucket.prints, bucket.prints.size - BUCKET_SIZE * 0.875);
    this.#shrink();
  }

  #shrink(): void {
    let excess = -STORE_SIZE;
    for (const { prints } of this.#buckets.values()) excess += prints.size + BUCKET_COST;
    while (excess > 0) {
      const [key, { prints }] = [...this.#buckets].reduce((a, b) => (b[1].prints.size >= a[1].prints.size ? b : a));
      const count = Math.ceil(prints.size / 8);
      dropOldest(prints, count);
      excess -= count;
      if (prints.size === 0 && this.#buckets.delete(key)) excess -= BUCKET_COST;
    }
  }

  /** Gives the lookup of who else returned a fingerprint, or `undefined` if no other site has returned any. */
  seenFrom(site: string, now: number): ((print: number) => Source | undefined) | undefined {
    const buckets = [...this.#buckets.values()];
    const others = buckets.filter((bucket) => bucket.site !== site);
    if (others.length === 0) return undefined;
    const own = buckets.filter((bucket) => bucket.site === site);
    return (print) => {
      for (const { prints } of others) {
        const source = prints.get(print);
        if (source && now - source.time < LIFE)
          return own.some((bucket) => bucket.prints.has(print)) ? undefined : source;
      }
      return undefined;
    };
  }

  forget(site: string): void {
    for (const name of BUCKETS) this.#buckets.delete(`${name} ${site}`);
  }

  toJSON(): SavedFingerprints {
    return [...this.#buckets.values()].flatMap(({ site, name, prints }) => {
      const batches = new Map<Source, number[]>();
      for (const [print, source] of prints) {
        const batch = batches.get(source);
        if (batch) batch.push(print);
        else batches.set(source, [print]);
      }
      return [...batches].map(([source, batch]) => ({ site, name, ...source, prints: batch }));
    });
  }
}
