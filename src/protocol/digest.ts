import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import canonicalize from 'canonicalize';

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

/**
 * A copy that RFC 8785 accepts: lone surrogates, which a page can send, become U+FFFD, and what JSON cannot
 * spell is dropped.
 */
export function wellFormed<T>(value: T): T {
  // JSON.stringify writes a surrogate as an escape only if it stands alone.
  const text = JSON.stringify(value).replace(/\\(?:\\|ud[89a-f][0-9a-f]{2})/g, (hit) =>
    hit === '\\\\' ? hit : '\ufffd',
  );
  return JSON.parse(text);
}

/** RFC 8785 text. */
export function canonical(value: unknown): string {
  try {
    return canonicalize(value) ?? 'null';
  } catch {
    return canonicalize(wellFormed(value)) ?? 'null';
  }
}

export function digestOf(value: unknown): string {
  return digestOfText(canonical(value));
}
