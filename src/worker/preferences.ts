import { browser } from 'wxt/browser';
import * as z from 'zod/mini';
import type { Log } from '../log/store/writer';
import type { Assertion } from '../protocol/assertion';
import type { Preferences } from '../protocol/preferences';
import { createTurns } from '../store/turns';
import { CommandError } from './commands';

/** In `storage.local`, not the database, because incognito follows them too. */
const KEY = 'preferences';
const schema = z.object({ hold: z.enum(['on', 'off', 'unasked']), requestMinutes: z.number() });
const LOGGED_AS = { hold: 'hold', requestMinutes: 'request_minutes' };

export type PreferenceKeeper = Awaited<ReturnType<typeof openPreferences>>;

/** `isNewInstall` is asked only while nothing is stored. */
export async function openPreferences(log: Log, isNewInstall: () => Promise<boolean>, changed: () => void) {
  const { local } = browser.storage;
  const isIncognito = browser.extension.inIncognitoContext;
  const read = async () => schema.safeParse((await local.get(KEY))[KEY]).data;
  const inTurn = createTurns();

  async function storeFirst(): Promise<Preferences> {
    const first = { hold: (await isNewInstall()) ? 'on' : 'unasked', requestMinutes: 5 } as const;
    if (!isIncognito) await local.set({ [KEY]: first }).catch(console.error);
    return first;
  }

  let current: Preferences = (await read()) ?? (await storeFirst());
  if (isIncognito) {
    local.onChanged.addListener(async (changes) => {
      current = (KEY in changes && (await read())) || current;
      changed();
    });
  }

  return {
    current: () => current,
    requestMs: () => current.requestMinutes * 60_000,
    /** In force only once it is logged. */
    change<Name extends keyof Preferences>(name: Name, value: Preferences[Name], assertion?: Assertion) {
      return inTurn(async () => {
        if (isIncognito) throw new CommandError('incognito', 'Change this in a regular window.');
        await log.append({ kind: 'setting', name: LOGGED_AS[name], value, assertion }, { durable: true });
        await local.set({ [KEY]: { ...current, [name]: value } });
        current = { ...current, [name]: value };
        changed();
      });
    },
  };
}
