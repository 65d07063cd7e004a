import { fromBase64url, toBase64url } from '../../log/format/bytes';
import type { Assertion, Passkey } from '../../protocol/assertion';
import { messageOf } from '../../protocol/message-of';
import type { Challenge } from '../../protocol/panel-state';
import { t } from '../kit/text';

/** COSE ids of ES256, Ed25519 and RS256. */
const ALGORITHMS = [-7, -8, -257];

const encode = (bytes: ArrayBuffer) => toBase64url(new Uint8Array(bytes));
const random = () => crypto.getRandomValues(new Uint8Array(32));

/** Makes a new passkey. With no `rp.id`, Chrome binds it to the extension's origin. Throws if the person cancels. */
export async function createPasskey(signal: AbortSignal): Promise<Passkey> {
  const name = t('extension_name');
  const credential = await navigator.credentials.create({
    signal,
    publicKey: {
      // The worker does not rely on this ceremony: it has the new key sign a challenge of its own.
      challenge: random(),
      rp: { name },
      user: { id: random(), name, displayName: name },
      pubKeyCredParams: ALGORITHMS.map((alg) => ({ type: 'public-key', alg })),
      authenticatorSelection: { userVerification: 'required', residentKey: 'discouraged' },
    },
  });
  if (!(credential instanceof PublicKeyCredential && credential.response instanceof AuthenticatorAttestationResponse)) {
    throw new TypeError('The browser gave no credential.');
  }
  const publicKey = credential.response.getPublicKey();
  if (!publicKey) throw new TypeError('The browser cannot read this kind of key.');
  return {
    credentialId: encode(credential.rawId),
    publicKey: encode(publicKey),
    algorithm: credential.response.getPublicKeyAlgorithm(),
    origin: location.origin,
  };
}

/** Has the enrolled passkey sign the worker's challenge. Throws if the person cancels or is not verified. */
export async function signChallenge(
  { nonce, subjects, challenge, credentialId }: Challenge,
  signal: AbortSignal,
): Promise<Assertion> {
  const credential = await navigator.credentials.get({
    signal,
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
    credentialId: encode(credential.rawId),
    authenticatorData: encode(credential.response.authenticatorData),
    clientDataJSON: encode(credential.response.clientDataJSON),
    signature: encode(credential.response.signature),
  };
}

/** Why a ceremony failed, where that tells the person anything. Browsers give one error for every kind of refusal. */
export function causeOf(error: unknown): string | undefined {
  const isRefusal = error instanceof DOMException && ['NotAllowedError', 'AbortError'].includes(error.name);
  return isRefusal ? undefined : messageOf(error);
}
