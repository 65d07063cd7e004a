import { browser } from 'wxt/browser';
import * as z from 'zod/mini';
import { challengeOf, verifyAssertion } from '../log/format/assertion';
import { toBase64url } from '../log/format/bytes';
import type { Log } from '../log/store/writer';
import { type Assertion, type Passkey, passkeySchema } from '../protocol/assertion';
import { digestOf } from '../protocol/digest';
import type { Challenge } from '../protocol/panel-state';
import type { Database } from '../store/database';
import { puttingSetting } from '../store/settings';
import { CommandError, type Handlers } from './commands';

const enrolmentSchema = z.object({ passkey: passkeySchema, enrolledAt: z.number(), everyApproval: z.boolean() });
type Enrolment = z.infer<typeof enrolmentSchema>;

/** In `storage.local`, not the database, because incognito must ask for the same key. */
const ENROLMENT = 'passkey';
/** In the database: the id of the key that this log has as enrolled. */
const LOGGED = 'logged_passkey';
/** In `storage.session`, because the worker may stop while the person finds their key. */
const NONCE = 'nonce ';
const NONCE_LIFE_MS = 5 * 60_000;

export class PasskeyRequired extends CommandError {
  constructor(readonly challenge: Challenge) {
    super('passkey_required', 'This needs your passkey.');
  }
}

export type PasskeyKeeper = Awaited<ReturnType<typeof openPasskey>>;

/** `isRequired` says whether an admin requires a passkey. */
export async function openPasskey(db: Database, log: Log, isRequired: () => boolean, changed: () => void) {
  const { local, session } = browser.storage;
  const read = async () => z.optional(enrolmentSchema).parse((await local.get(ENROLMENT))[ENROLMENT]);
  const spent = new Set<string>();
  let enrolment = await read();

  async function refresh(): Promise<Enrolment | undefined> {
    enrolment = await read();
    return enrolment;
  }

  function logChange(change: 'enrolled' | 'removed', passkey: Passkey, assertion?: Assertion): Promise<number> {
    const value = change === 'enrolled' ? passkey.credentialId : null;
    return log.append(
      { kind: 'passkey', change, passkey, assertion },
      { durable: true, alongside: puttingSetting(LOGGED, value) },
    );
  }

  /** An incognito log begins after the enrolment, and could not otherwise vouch for its assertions. */
  async function introduce(passkey: Passkey): Promise<void> {
    if (!(await db.settings.get(LOGGED))?.value) await logChange('enrolled', passkey);
  }

  /** Each nonce is the worker's own, for exactly these subjects, and serves once. */
  async function demand(passkey: Passkey, subjects: string[], assertion: Assertion | undefined): Promise<Assertion> {
    if (!assertion) {
      const nonce = crypto.randomUUID();
      await session.set({ [NONCE + nonce]: Date.now() });
      const challenge = toBase64url(challengeOf({ nonce, subjects }));
      throw new PasskeyRequired({ nonce, subjects, challenge, credentialId: passkey.credentialId });
    }
    const key = NONCE + assertion.nonce;
    const isNew = !spent.has(key) && spent.add(key);
    const issuedAt = (await session.get(key))[key];
    await session.remove(key);
    const isFresh = isNew && typeof issuedAt === 'number' && Math.abs(Date.now() - issuedAt) < NONCE_LIFE_MS;
    if (
      isFresh &&
      digestOf(subjects) === digestOf(assertion.subjects) &&
      (await verifyAssertion(assertion, passkey)).ok
    )
      return assertion;
    throw new CommandError('passkey_refused', 'Hatchway could not verify that with your passkey. Nothing was changed.');
  }

  async function store(next: Enrolment | undefined): Promise<void> {
    await (next ? local.set({ [ENROLMENT]: next }) : local.remove(ENROLMENT));
    enrolment = next;
    changed();
  }

  async function changeable(): Promise<Enrolment | undefined> {
    if (browser.extension.inIncognitoContext)
      throw new CommandError('incognito', 'Change your passkey in a regular window.');
    return refresh();
  }

  async function enrolled(): Promise<Enrolment> {
    const current = await changeable();
    if (!current) throw new CommandError('no_passkey', 'No passkey is enrolled.');
    return current;
  }

  function refuseIfRequired(): void {
    if (isRequired()) throw new CommandError('managed', 'Your organisation requires the passkey for every approval.');
  }

  const handlers: Handlers<'enrol_passkey' | 'set_passkey_scope' | 'remove_passkey'> = {
    async enrol_passkey({ passkey }, confirm) {
      if (await changeable()) throw new CommandError('has_passkey', 'Remove the enrolled passkey first.');
      if (passkey.origin !== location.origin)
        throw new CommandError('passkey_refused', 'That passkey is for another origin.');
      const assertion = await confirm(undefined, passkey);
      // In force first: a key that the log lacks is introduced at its first use, and the reverse could not be mended.
      await store({ passkey, enrolledAt: Date.now(), everyApproval: true });
      await logChange('enrolled', passkey, assertion);
    },
    async set_passkey_scope({ everyApproval }, confirm) {
      const current = await enrolled();
      if (!everyApproval) refuseIfRequired();
      const assertion = everyApproval ? undefined : await confirm();
      await log.append(
        { kind: 'setting', name: 'passkey_for_every_approval', value: everyApproval, assertion },
        { durable: true },
      );
      await store({ ...current, everyApproval });
    },
    async remove_passkey(_command, confirm) {
      const { passkey } = await enrolled();
      refuseIfRequired();
      await logChange('removed', passkey, await confirm());
      await store(undefined);
    },
  };

  return {
    handlers,
    refresh,
    /** An admin's demand overrides the scope that the person chose. */
    enrolment: () => enrolment && { ...enrolment, everyApproval: enrolment.everyApproval || isRequired() },
    async confirm(
      subjects: string[],
      assertion: Assertion | undefined,
      newKey?: Passkey,
    ): Promise<Assertion | undefined> {
      const current = (await refresh())?.passkey;
      if (current) await introduce(current);
      const passkey = current ?? newKey;
      if (!passkey && isRequired())
        throw new CommandError('no_passkey', 'Your organisation requires a passkey. Enrol one under Approvals first.');
      return passkey && demand(passkey, subjects, assertion);
    },
  };
}
