import type { Assertion } from '../../protocol/assertion';
import type { Challenge } from '../../protocol/panel-state';

function toBase64url(bytes: ArrayBuffer): string {
  const base64 = btoa(String.fromCharCode(...new Uint8Array(bytes)));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function fromBase64url(text: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text.replaceAll('-', '+').replaceAll('_', '/')), (byte) => byte.charCodeAt(0));
}

/** Has the enrolled passkey sign the worker's challenge. Throws if the person cancels or is not verified. */
export async function signChallenge({ nonce, subjects, challenge, credentialId }: Challenge): Promise<Assertion> {
  const credential = await navigator.credentials.get({
    publicKey: {
      challenge: fromBase64url(challenge),
      allowCredentials: [{ type: 'public-key', id: fromBase64url(credentialId) }],
      userVerification: 'required',
    },
  });
  if (!(credential instanceof PublicKeyCredential && credential.response instanceof AuthenticatorAssertionResponse)) {
    throw new TypeError('The browser gave no assertion.');
  }
  return {
    nonce,
    subjects,
    credentialId: toBase64url(credential.rawId),
    authenticatorData: toBase64url(credential.response.authenticatorData),
    clientDataJSON: toBase64url(credential.response.clientDataJSON),
    signature: toBase64url(credential.response.signature),
  };
}
