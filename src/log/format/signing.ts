import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { canonical } from '../../protocol/canonical';
import { fromBase64url, toBase64url, utf8 } from './bytes';
import type { Head } from './chain';

/** The worker signs each event whose seq is a multiple of this. */
export const CHECKPOINT_EVERY = 128;

export type Checkpoint = Head & { signature: string };

/** Signed along with the statement, so that a signature given for one purpose serves no other. */
type Purpose = 'hatchway-checkpoint' | 'hatchway-seal' | 'hatchway-batch';

/** `publicKey` is the 32 raw bytes in base64url. */
export type SigningKey = { privateKey: CryptoKey; publicKey: string };

export async function generateKey(): Promise<SigningKey> {
  const pair = await crypto.subtle.generateKey({ name: 'Ed25519' }, false, ['sign', 'verify']);
  if (!('privateKey' in pair)) throw new TypeError('Ed25519 gave no key pair.');
  const raw = new Uint8Array(await crypto.subtle.exportKey('raw', pair.publicKey));
  return { privateKey: pair.privateKey, publicKey: toBase64url(raw) };
}

/** SHA-256 of the raw public key, in hex. */
export function fingerprintOf(publicKey: string): string {
  return bytesToHex(sha256(fromBase64url(publicKey)));
}

/** A fingerprint as people copy it: in either case, grouped by spaces, colons or dashes. */
export function parseFingerprint(text: string): string | undefined {
  const digits = text.toLowerCase().replace(/^\s*sha-?256:|[\s:-]/g, '');
  return /^[0-9a-f]{64}$/.test(digits) ? digits : undefined;
}

export async function sign(key: SigningKey, purpose: Purpose, statement: object): Promise<string> {
  const text = utf8(canonical({ ...statement, purpose }));
  return toBase64url(new Uint8Array(await crypto.subtle.sign('Ed25519', key.privateKey, text)));
}

export async function signCheckpoint(key: SigningKey, { seq, hash }: Head): Promise<Checkpoint> {
  return { seq, hash, signature: await sign(key, 'hatchway-checkpoint', { seq, hash }) };
}

export async function isSigned(
  publicKey: string,
  purpose: Purpose,
  { signature, ...statement }: { signature: string },
): Promise<boolean> {
  try {
    const key = await crypto.subtle.importKey('raw', fromBase64url(publicKey), 'Ed25519', false, ['verify']);
    const text = utf8(canonical({ ...statement, purpose }));
    return await crypto.subtle.verify('Ed25519', key, fromBase64url(signature), text);
  } catch (error) {
    // A browser without Ed25519 must not make a sound export look forged.
    if (error instanceof Error && error.name === 'NotSupportedError') throw error;
    return false;
  }
}
