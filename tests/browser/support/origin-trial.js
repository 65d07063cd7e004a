import { generateKeyPairSync, sign } from 'node:crypto';

/** A signing key that a browser can be told to trust, and version 3 tokens for the WebMCP trial. */
export function originTrial() {
  const { publicKey, privateKey } = generateKeyPairSync('ed25519');
  const rawKey = Buffer.from(publicKey.export({ format: 'jwk' }).x, 'base64url');
  return {
    args: [`--origin-trial-public-key=${rawKey.toString('base64')}`],
    tokenFor(origin) {
      const payload = Buffer.from(
        JSON.stringify({ origin, feature: 'WebMCP', expiry: Math.floor(Date.now() / 1000) + 86_400 }),
      );
      const [version, length] = [Buffer.of(3), Buffer.alloc(4)];
      length.writeUInt32BE(payload.length);
      const signature = sign(null, Buffer.concat([version, length, payload]), privateKey);
      return Buffer.concat([version, signature, length, payload]).toString('base64');
    },
  };
}
