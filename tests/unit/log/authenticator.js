import { createHash, generateKeyPairSync, randomUUID, sign } from 'node:crypto';
import canonicalize from 'canonicalize';

const ORIGIN = 'chrome-extension://abcdefghijklmnopabcdefghijklmnop';
const KEYS = new Map([
  [-7, ['ec', { namedCurve: 'P-256' }]],
  [-8, ['ed25519']],
  [-257, ['rsa', { modulusLength: 2048 }]],
]);
const sha256 = (data) => createHash('sha256').update(data).digest();

/** A software passkey. The options of `confirm` make it sign something wrong. */
export function authenticator(algorithm = -7) {
  const { publicKey, privateKey } = generateKeyPairSync(...KEYS.get(algorithm));
  const credentialId = randomUUID();
  const spki = publicKey.export({ type: 'spki', format: 'der' }).toString('base64url');
  return {
    passkey: { credentialId, publicKey: spki, algorithm, origin: ORIGIN },
    confirm(subjects, { nonce = randomUUID(), flags = 0x05, rpId = ORIGIN, ...client } = {}) {
      const challenge = sha256(canonicalize({ nonce, subjects })).toString('base64url');
      const clientData = Buffer.from(JSON.stringify({ type: 'webauthn.get', challenge, origin: ORIGIN, ...client }));
      const data = Buffer.concat([sha256(rpId), Buffer.from([flags, 0, 0, 0, 1])]);
      const signature = sign(algorithm === -8 ? null : 'sha256', Buffer.concat([data, sha256(clientData)]), privateKey);
      return {
        nonce,
        subjects,
        credentialId,
        authenticatorData: data.toString('base64url'),
        clientDataJSON: clientData.toString('base64url'),
        signature: signature.toString('base64url'),
      };
    },
  };
}
