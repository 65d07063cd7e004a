import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import { canonical } from './canonical';

const encoder = new TextEncoder();
/** Most texts are short, and a new buffer for each costs more than its hash. */
const scratch = new Uint8Array(48 * 1024);

/** SHA-256 in hex. Synchronous, unlike WebCrypto, so that it can run inside an IndexedDB transaction. */
export function digestOfText(text: string): string {
  const fits = text.length * 3 <= scratch.length;
  return bytesToHex(
    sha256(fits ? scratch.subarray(0, encoder.encodeInto(text, scratch).written) : encoder.encode(text)),
  );
}

export function digestOf(value: unknown): string {
  return digestOfText(canonical(value));
}
