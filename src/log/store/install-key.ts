import type { Database } from '../../store/database';
import { fingerprintOf, generateKey, type SigningKey } from '../format/signing';

const NAME = 'install';

/** This install's signing key. Whoever needs it first makes it, the panel included; it is never replaced. */
export async function installKey(db: Database): Promise<SigningKey> {
  const stored = await db.keys.get(NAME);
  if (stored) return stored;
  const fresh = await generateKey();
  return db.transaction('rw', db.keys, async () => {
    const rival = await db.keys.get(NAME);
    if (!rival) await db.keys.add(fresh, NAME);
    return rival ?? fresh;
  });
}

export async function installFingerprint(db: Database): Promise<string> {
  return fingerprintOf((await installKey(db)).publicKey);
}
