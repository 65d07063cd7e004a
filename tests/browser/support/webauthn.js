/** Gives `page` an authenticator that verifies its user. Both parts of the result are for the `WebAuthn` domain. */
export async function addAuthenticator(page) {
  const session = await page.createCDPSession();
  await session.send('WebAuthn.enable');
  const { authenticatorId } = await session.send('WebAuthn.addVirtualAuthenticator', {
    options: { protocol: 'ctap2', transport: 'internal', hasUserVerification: true, isUserVerified: true },
  });
  return { session, authenticatorId };
}

/** Runs inside the panel, and gives the `passkey` of an `enrol_passkey` command. */
export async function createPasskey() {
  const user = { id: crypto.getRandomValues(new Uint8Array(8)), name: 'test', displayName: 'Test' };
  const { id, response } = await navigator.credentials.create({
    publicKey: {
      challenge: new Uint8Array(32),
      rp: { name: 'Test' },
      user,
      pubKeyCredParams: [{ type: 'public-key', alg: -7 }],
    },
  });
  const publicKey = new Uint8Array(response.getPublicKey()).toBase64({ alphabet: 'base64url', omitPadding: true });
  return { credentialId: id, publicKey, algorithm: -7, origin: location.origin };
}

/** Runs inside the panel, and gives the assertion for the challenge of a `passkey_required` reply. */
export async function signChallenge({ nonce, subjects, challenge, credentialId }, userVerification = 'required') {
  const publicKey = PublicKeyCredential.parseRequestOptionsFromJSON({
    challenge,
    allowCredentials: [{ type: 'public-key', id: credentialId }],
    userVerification,
  });
  const credential = await navigator.credentials.get({ publicKey });
  const { authenticatorData, clientDataJSON, signature } = credential.toJSON().response;
  return { nonce, subjects, credentialId, authenticatorData, clientDataJSON, signature };
}
