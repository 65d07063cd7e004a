import { expect, test } from 'vitest';
import { verifyAssertion } from '../../../src/log/format/assertion';
import { authenticator } from './authenticator';

test.each([-7, -8, -257])('an assertion of algorithm %i verifies with its own key only', async (algorithm) => {
  const { passkey, confirm } = authenticator(algorithm);
  const other = { ...passkey, publicKey: authenticator(algorithm).passkey.publicKey };
  expect(await verifyAssertion(confirm(['a']), passkey)).toEqual({ ok: true });
  expect(await verifyAssertion(confirm(['a']), other)).toEqual({ ok: false, cause: 'signature' });
});

test('an ECDSA signature with a short integer verifies', async () => {
  const { passkey, confirm } = authenticator();
  let assertion;
  do assertion = confirm(['a']);
  while (Buffer.from(assertion.signature, 'base64url')[3] >= 32);
  expect(await verifyAssertion(assertion, passkey)).toEqual({ ok: true });
});

test.each([
  ['type', { type: 'webauthn.create' }],
  ['origin', { origin: 'https://shop.example' }],
  ['origin', { crossOrigin: true }],
  ['rp_id', { rpId: 'shop.example' }],
  ['user_presence', { flags: 0x04 }],
  ['user_verification', { flags: 0x01 }],
  ['challenge', {}, { subjects: ['b'] }],
  ['challenge', {}, { nonce: 'another' }],
  ['credential', {}, { credentialId: 'another' }],
  ['malformed', {}, { signature: 'AAAA' }],
  ['malformed', {}, { authenticatorData: '' }],
])('an assertion fails on %s: %j %j', async (cause, signed, edited) => {
  const { passkey, confirm } = authenticator();
  expect(await verifyAssertion({ ...confirm(['a'], signed), ...edited }, passkey)).toEqual({ ok: false, cause });
});
