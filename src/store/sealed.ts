import { browser } from 'wxt/browser';
import type { Database } from './database';

export type SealedRow = { name: string; iv: Uint8Array<ArrayBuffer>; data: ArrayBuffer };

export type Sealed = Awaited<ReturnType<typeof openSealed>>;

const SAVE = { delayMs: 50, gapMs: 1000 };

/**
 * State that must outlive the worker but not the browser session: held inputs, results, fingerprints. That is more
 * than `storage.session` takes, so it goes into the database, encrypted with a key that lives only there, in memory.
 * `begin` runs once for each session, before anything else is stored.
 */
export async function openSealed(db: Database, begin: () => Promise<void>) {
  // Regular and incognito workers share `storage.session`.
  const slot = browser.extension.inIncognitoContext ? 'incognito' : 'regular';
  const [stored, rows] = await Promise.all([browser.storage.session.get(slot), db.sealed.toArray()]);
  const known = stored[slot];
  const secret = typeof known === 'string' ? known : crypto.randomUUID() + crypto.randomUUID();
  if (secret !== known) {
    await Promise.all([db.sealed.clear(), begin()]);
    await browser.storage.session.set({ [slot]: secret });
  }
  const key = crypto.subtle
    .digest('SHA-256', new TextEncoder().encode(`sealed ${secret}`))
    .then((bytes) => crypto.subtle.importKey('raw', bytes, 'AES-GCM', false, ['encrypt', 'decrypt']));

  async function unseal({ name, iv, data }: SealedRow): Promise<[string, unknown]> {
    const plain = await crypto.subtle.decrypt({ name: 'AES-GCM', iv }, await key, data);
    return [name, JSON.parse(new TextDecoder().decode(plain))];
  }

  const restored = new Map(secret === known ? await Promise.all(rows.map(unseal)) : []);
  const writes = new Map<string, Promise<void>>();
  const scheduled = new Set<string>();
  let lastScheduled = 0;

  async function write(name: string, value: unknown): Promise<void> {
    if (value === undefined) return db.sealed.delete(name);
    const iv = crypto.getRandomValues(new Uint8Array(12));
    const data = await crypto.subtle.encrypt(
      { name: 'AES-GCM', iv },
      await key,
      new TextEncoder().encode(JSON.stringify(value)),
    );
    await db.sealed.put({ name, iv, data });
  }

  /** Writes of one name keep their order. `undefined` deletes. */
  function save(name: string, value: unknown): Promise<void> {
    const next = () => write(name, value);
    const written = writes.get(name)?.then(next, next) ?? next();
    const tidy = () => writes.get(name) === written && writes.delete(name);
    writes.set(name, written);
    written.then(tidy, tidy);
    return written;
  }

  return {
    /** Random for each browser session. It keys fingerprints, and is never stored in the database. */
    secret,
    save,
    /** What this worker's predecessor saved under names that start with `prefix`. Only Hatchway can have written it. */
    take<T>(prefix: string): T[] {
      const names = [...restored.keys()].filter((name) => name.startsWith(prefix));
      const values = names.map((name) => restored.get(name) as T);
      for (const name of names) restored.delete(name);
      return values;
    },
    /** For what changes with every call, and can lose its last second. */
    saveSoon(name: string, read: () => unknown): void {
      if (scheduled.has(name)) return;
      scheduled.add(name);
      const wait = Date.now() - lastScheduled < SAVE.gapMs ? SAVE.gapMs : SAVE.delayMs;
      setTimeout(() => {
        scheduled.delete(name);
        lastScheduled = Date.now();
        save(name, read()).catch(() => {});
      }, wait);
    },
  };
}
