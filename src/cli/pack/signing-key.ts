import { createPrivateKey, generateKeyPairSync } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { readSmallFile } from '../files';

const BITS = 2048;

function isUsable(pem: Buffer): boolean {
  try {
    const { asymmetricKeyType, asymmetricKeyDetails } = createPrivateKey(pem);
    return asymmetricKeyType === 'rsa' && (asymmetricKeyDetails?.modulusLength ?? 0) >= BITS;
  } catch {
    return false;
  }
}

/** A file that is there is never replaced, because the extension's id follows from the key. */
export async function ensureKey(path: string): Promise<{ isNew: boolean }> {
  if (existsSync(path)) {
    if (isUsable(await readSmallFile(path))) return { isNew: false };
    throw new Error(`${path} is not an RSA private key of ${BITS} bits or more, in PEM and with no passphrase.`);
  }
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: BITS });
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await writeFile(path, privateKey.export({ type: 'pkcs8', format: 'pem' }), { mode: 0o600, flag: 'wx' });
  return { isNew: true };
}
