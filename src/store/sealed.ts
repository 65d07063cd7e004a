import { browser } from 'wxt/browser';
import type { Database } from './database';
import { createTurns } from './turns';

export type SealedRow = { name: string; iv: Uint8Array<ArrayBuffer>; data: ArrayBuffer };

export type Sealed = Awaited<ReturnType<typeof openSealed>>;

const SAVE = { delayMs: 50, gapMs: 1000 };

async function keyOf(secret: string): Promise<CryptoKey> {
  const bytes = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(`sealed ${secret}`));
  return crypto.subtle.importKey('raw', bytes, 'AES-GCM', false, ['encrypt', 'decrypt']);
}

/**
 * State that must outlive the worker but not the browser session: held inputs, results, fingerprints. That is more
 * than `storage.session` takes, so it goes into the database, encrypted with a key that lives only there, in memory.
 * `begin` runs once for each session, before anything else is stored.
 */
export async function openSealed(db: Database, begin: () => Promise<void>) {
  // Regular and incognito workers share `storage.session`.
  const slot = browser.extension.inIncognitoContext ? 'incognito' : 'regular';
  const session = browser.storage.session.get(slot).then(({ [slot]: known }) => {
    const secret = typeof known === 'string' ? known : crypto.randomUUID() + crypto.randomUUID();
    return { secret, isNewSession: secret !== known, key: keyOf(secret) };
  });
  const [{ secret, isNewSession, key }, rows] = await Promise.all([session, db.direct.all('sealed')]);
  if (isNewSession) {
    await Promise.all([db.sealed.clear(), begin()]);
    await browser.storage.session.set({ [slot]: secret });
  }

  async function unseal({ name, iv, data }: SealedRow): Promise<[string, unknown]> {
    const plain = await crypto.subtle.decrypt({ name: 'AES-GCM', iv }, await key, data);
    return [name, JSON.parse(new TextDecoder().decode(plain))];
  }

  const restored = new Map(isNewSession ? [] : await Promise.all(rows.map(unseal)));
  const inTurn = createTurns();
  const scheduled = new Map<string, () => unknown>();
  let lastScheduled = 0;

  async function seal([name, value]: [string, unknown]): Promise<SealedRow> {
    const iv = crypto.getRandomValues(new Uint8Array(12));
    const plain = new TextEncoder().encode(JSON.stringify(value));
    return { name, iv, data: await crypto.subtle.encrypt({ name: 'AES-GCM', iv }, await key, plain) };
  }

  /** Writes keep their order. `undefined` deletes. */
  function write(entries: [string, unknown][]): Promise<void> {
    return inTurn(async () => {
      const rows = await Promise.all(entries.filter(([, value]) => value !== undefined).map(seal));
      const gone = entries.filter(([, value]) => value === undefined).map(([name]) => name);
      await db.direct.write('sealed', rows, gone);
    });
  }

  function writeScheduled(): void {
    const entries = [...scheduled].map(([name, read]): [string, unknown] => [name, read()]);
    scheduled.clear();
    lastScheduled = Date.now();
    write(entries).catch(() => {});
  }

  return {
    /** Random for each browser session. It keys fingerprints, and is never stored in the database. */
    secret,
    /** True for the first worker since the browser started, or the extension was installed, updated or switched on. */
    isNewSession,
    save: (name: string, value: unknown) => write([[name, value]]),
    /** What this worker's predecessor saved under names that start with `prefix`. Only Hatchway can have written it. */
    take<T>(prefix: string): T[] {
      const names = [...restored.keys()].filter((name) => name.startsWith(prefix));
      const values = names.map((name) => restored.get(name) as T);
      for (const name of names) restored.delete(name);
      return values;
    },
    /** For what changes with every call, and can lose its last second. */
    saveSoon(name: string, read: () => unknown): void {
      const wait = Date.now() - lastScheduled < SAVE.gapMs ? SAVE.gapMs : SAVE.delayMs;
      if (!scheduled.size) setTimeout(writeScheduled, wait);
      scheduled.set(name, read);
    },
  };
}
