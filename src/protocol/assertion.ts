import * as z from 'zod/mini';

const base64url = z.string().check(z.maxLength(16_384), z.regex(/^[\w-]*$/));

/** The enrolled passkey. `publicKey` is SPKI; `algorithm` is a COSE id (-7 ES256, -8 Ed25519, -257 RS256). */
export const passkeySchema = z.strictObject({
  credentialId: base64url,
  publicKey: base64url,
  algorithm: z.int(),
  /** The extension's origin, which the browser writes into each assertion. */
  origin: z.string().check(z.maxLength(200)),
});
export type Passkey = z.infer<typeof passkeySchema>;

/** A WebAuthn assertion. Its challenge is the SHA-256 of the RFC 8785 text of `{ nonce, subjects }`. */
export const assertionSchema = z.strictObject({
  nonce: z.string().check(z.maxLength(100)),
  /** The digests of the requests, or of the change of policy, that the person confirmed. */
  subjects: z.array(z.string().check(z.maxLength(100))).check(z.minLength(1), z.maxLength(100)),
  credentialId: base64url,
  authenticatorData: base64url,
  clientDataJSON: base64url,
  signature: base64url,
});
export type Assertion = z.infer<typeof assertionSchema>;
