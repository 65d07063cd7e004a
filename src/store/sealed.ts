import { browser } from 'wxt/browser';
import { canonical } from '../protocol/canonical';
import { digestOfText } from '../protocol/digest';
import type { Json } from '../protocol/json';

export type SealedRow = { name: string; iv: Uint8Array<ArrayBuffer>; data: ArrayBuffer };

export type Session = Awaited<ReturnType<typeof openSession>>;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

async function keyFrom(secret: string): Promise<CryptoKey> {
  const bytes = await crypto.subtle.digest('SHA-256', encoder.encode(`sealed ${secret}`));
  return crypto.subtle.importKey('raw', bytes, 'AES-GCM', false, ['encrypt', 'decrypt']);
}

/**
 * Held inputs, results and fingerprints must outlive the worker but not the browser session. That is more than
 * `storage.session` takes, so they go into the database, encrypted with a key that lives only there, in memory.
 * `begin` runs once for each session, before anything else is stored.
 */
export async function openSession(begin: () => Promise<unknown>) {
  // Regular and incognito workers share `storage.session`.
  const slot = browser.extension.inIncognitoContext ? 'incognito' : 'regular';
  const { [slot]: known } = await browser.storage.session.get(slot);
  const secret = typeof known === 'string' ? known : crypto.randomUUID() + crypto.randomUUID();
  const isNew = secret !== known;
  if (isNew) {
    await begin();
    await browser.storage.session.set({ [slot]: secret });
  }
  const key = await keyFrom(secret);
  const id = digestOfText(`session ${secret}`).slice(0, 16);

  return {
    /** Random for each browser session. It keys fingerprints, and is never stored in the database. */
    secret,
    /** True for the first worker since the browser started, or the extension was installed, updated or switched on. */
    isNew,
    async seal(name: string, value: unknown): Promise<SealedRow> {
      const iv = crypto.getRandomValues(new Uint8Array(12));
      return {
        name,
        iv,
        data: await crypto.subtle.encrypt({ name: 'AES-GCM', iv }, key, encoder.encode(JSON.stringify(value))),
      };
    },
    /** Only Hatchway, in this session, can have sealed it, so it is not parsed. */
    async unseal<T>({ iv, data }: SealedRow): Promise<T> {
      return JSON.parse(decoder.decode(await crypto.subtle.decrypt({ name: 'AES-GCM', iv }, key, data)));
    },
    /** Names a tab beyond this session, in which its id may be used again. */
    tabKey: (tabId: number) => `${id} ${tabId}`,
    /** Keyed, because a request's digest reaches the log and a plain digest of a PIN can be guessed. */
    keyOf: (parts: Json) => digestOfText(secret + canonical(parts)),
  };
}
