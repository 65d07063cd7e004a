import * as z from 'zod/mini';

/** Who returned a value, and when. */
export type Source = { origin: string; time: number };

/** Passages are kept apart from values, so that one long article cannot push out a site's addresses. */
export const SHELVES = ['values', 'passages'] as const;
export type ShelfName = (typeof SHELVES)[number];

export const SHELF_SIZE = 8192;
const STORE_SIZE = 65_536;
/** What a shelf costs apart from its fingerprints, so that the number of sites is bounded as well. */
const SHELF_COST = 16;
const LIFE = 12 * 60 * 60 * 1000;

type Shelf = { site: string; name: ShelfName; prints: Map<number, Source> };

export type SavedFingerprints = { site: string; name: ShelfName; origin: string; time: number; prints: number[] }[];

const savedSchema = () =>
  z.array(
    z.object({
      site: z.string(),
      name: z.enum(SHELVES),
      origin: z.string(),
      time: z.number(),
      prints: z.array(z.number()),
    }),
  );

function dropOldest(prints: Map<number, Source>, count: number): void {
  let left = count;
  for (const print of prints.keys()) {
    if (left-- <= 0) return;
    prints.delete(print);
  }
}

/** Fingerprints by site. A full store takes from the largest shelf, so no site can empty another's. */
export class FingerprintStore {
  readonly #shelves = new Map<string, Shelf>();

  constructor(saved?: unknown) {
    const batches = saved === undefined ? [] : (savedSchema().safeParse(saved).data ?? []);
    for (const { site, name, origin, time, prints } of batches) this.add(site, name, prints, { origin, time });
  }

  add(site: string, name: ShelfName, prints: number[], source: Source): void {
    if (prints.length === 0) return;
    const shelf = this.#shelves.get(`${name} ${site}`) ?? { site, name, prints: new Map() };
    this.#shelves.set(`${name} ${site}`, shelf);
    for (const print of prints) {
      shelf.prints.delete(print);
      shelf.prints.set(print, source);
    }
    // Dropping many at a time, because a Map is slow to find its oldest entry after each deletion.
    if (shelf.prints.size > SHELF_SIZE) dropOldest(shelf.prints, shelf.prints.size - SHELF_SIZE * 0.875);
    this.#shrink();
  }

  #shrink(): void {
    let excess = -STORE_SIZE;
    for (const { prints } of this.#shelves.values()) excess += prints.size + SHELF_COST;
    while (excess > 0) {
      const [key, { prints }] = [...this.#shelves].reduce((a, b) => (b[1].prints.size >= a[1].prints.size ? b : a));
      const count = Math.ceil(prints.size / 8);
      dropOldest(prints, count);
      excess -= count;
      if (prints.size === 0 && this.#shelves.delete(key)) excess -= SHELF_COST;
    }
  }

  /** Gives the lookup of who else returned a fingerprint, or `undefined` if no other site has returned any. */
  seenFrom(site: string, now: number): ((print: number) => Source | undefined) | undefined {
    const shelves = [...this.#shelves.values()];
    const others = shelves.filter((shelf) => shelf.site !== site);
    if (others.length === 0) return undefined;
    const own = shelves.filter((shelf) => shelf.site === site);
    return (print) => {
      for (const { prints } of others) {
        const source = prints.get(print);
        if (source && now - source.time < LIFE)
          return own.some((shelf) => shelf.prints.has(print)) ? undefined : source;
      }
      return undefined;
    };
  }

  forget(site: string): void {
    for (const name of SHELVES) this.#shelves.delete(`${name} ${site}`);
  }

  toJSON(): SavedFingerprints {
    return [...this.#shelves.values()].flatMap(({ site, name, prints }) => {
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
