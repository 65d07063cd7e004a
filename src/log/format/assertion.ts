import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, concatBytes } from '@noble/hashes/utils.js';
import type { Assertion, Passkey } from '../../protocol/assertion';
import { canonical } from '../../protocol/canonical';
import { digestOfText } from '../../protocol/digest';
import { isObject, parseJson } from '../../protocol/json';
import { type Bytes, fromBase64url, toBase64url, utf8 } from './bytes';

type Cause =
  | 'malformed'
  | 'credential'
  | 'type'
  | 'challenge'
  | 'origin'
  | 'rp_id'
  | 'user_presence'
  | 'user_verification'
  | 'algorithm'
  | 'signature';
export type AssertionCheck = { ok: true } | { ok: false; cause: Cause };

const ES256 = -7;
/** By COSE id. Each serves for both `importKey` and `verify`. */
const ALGORITHMS = new Map([
  [ES256, { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-256' }],
  [-8, { name: 'Ed25519' }],
  [-257, { name: 'RSASSA-PKCS1-v1_5', hash: 'SHA-256' }],
]);
const USER_PRESENT = 0x01;
const USER_VERIFIED = 0x04;

/** The bytes to pass to `navigator.credentials.get`. */
export function challengeOf({ nonce, subjects }: Pick<Assertion, 'nonce' | 'subjects'>): Bytes {
  return Uint8Array.from(sha256(utf8(canonical({ nonce, subjects }))));
}

/** Whether `passkey` signed the assertion's own nonce and subjects. Whether those are the right ones is the caller's check. */
export async function verifyAssertion(assertion: Assertion, passkey: Passkey): Promise<AssertionCheck> {
  const cause = await faultOf(assertion, passkey).catch((): Cause => 'malformed');
  return cause ? { ok: false, cause } : { ok: true };
}

async function faultOf(assertion: Assertion, passkey: Passkey): Promise<Cause | undefined> {
  if (assertion.credentialId !== passkey.credentialId) return 'credential';
  const clientBytes = fromBase64url(assertion.clientDataJSON);
  const client = parseJson(new TextDecoder().decode(clientBytes));
  const data = fromBase64url(assertion.authenticatorData);
  const flags = data[32];
  if (!isObject(client) || flags === undefined) return 'malformed';
  if (client.type !== 'webauthn.get') return 'type';
  if (client.challenge !== toBase64url(challengeOf(assertion))) return 'challenge';
  if (client.origin !== passkey.origin || client.crossOrigin === true) return 'origin';
  // For an extension's page the relying party id is its whole origin, scheme included.
  if (bytesToHex(data.subarray(0, 32)) !== digestOfText(passkey.origin)) return 'rp_id';
  if (!(flags & USER_PRESENT)) return 'user_presence';
  if (!(flags & USER_VERIFIED)) return 'user_verification';

  const algorithm = ALGORITHMS.get(passkey.algorithm);
  if (!algorithm) return 'algorithm';
  const key = await crypto.subtle.importKey('spki', fromBase64url(passkey.publicKey), algorithm, false, ['verify']);
  const given = fromBase64url(assertion.signature);
  const signature = passkey.algorithm === ES256 ? rawOfDer(given) : given;
  const signed = Uint8Array.from(concatBytes(data, sha256(clientBytes)));
  return (await crypto.subtle.verify(algorithm, key, signature, signed)) ? undefined : 'signature';
}

/** Authenticators give ECDSA as DER, `SEQUENCE { INTEGER r, INTEGER s }`; WebCrypto takes 32 bytes of each. */
function rawOfDer(der: Bytes): Bytes {
  const raw = new Uint8Array(64);
  let at = 2;
  for (const end of [32, 64]) {
    const length = der[at + 1] ?? 0;
    const digits = der.subarray(at + 2, at + 2 + length);
    const unsigned = digits[0] === 0 ? digits.subarray(1) : digits;
    if (der[at] !== 0x02 || unsigned.length > 32) throw new TypeError('Not a DER integer.');
    raw.set(unsigned, end - unsigned.length);
    at += 2 + length;
  }
  if (der[0] !== 0x30 || der[1] !== at - 2 || der.length !== at) throw new TypeError('Not a DER sequence.');
  return raw;
}
