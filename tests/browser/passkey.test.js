import { beforeAll, expect, test } from 'vitest';
import { exportLog } from '../../src/cli/demo/drive-panel';
import { useHatchway } from './support/hatchway';
import { SHOP } from './support/shop';
import { verifyWithCli } from './support/verify';
import { addAuthenticator, createPasskey, signChallenge } from './support/webauthn';

const h = useHatchway();
const REFUSED = { ok: false, code: 'passkey_refused' };
let authenticator;
let mine;
let another;

/** WebAuthn works only in a page that has the focus. */
async function focusedPanel() {
  const panel = await h.panel();
  await panel.locator('[role=tab]').click();
  return panel;
}

const createKey = async () => (await focusedPanel()).evaluate(createPasskey);

/** Sends a command, and has `key` sign the challenge that comes back. */
async function assertionFor(command, key = mine, userVerification = 'required') {
  const { code, challenge } = await h.send(command);
  expect(code).toBe('passkey_required');
  const { credentialId } = key;
  return (await focusedPanel()).evaluate(signChallenge, { ...challenge, credentialId }, userVerification);
}

const confirmed = async (command) =>
  expect(await h.send(command, await assertionFor(command))).toMatchObject({ ok: true });

async function waiting(tab, id = 'A1') {
  const answer = await tab.call('refund_order', { id });
  const { digest } = await h.card(answer);
  return { answer, command: { type: 'approve', requests: [{ id: answer.approval_id, digest }] } };
}

beforeAll(async () => {
  const { session, authenticatorId } = await addAuthenticator(await h.panel());
  authenticator = (overrides) => session.send('WebAuthn.setResponseOverrideBits', { authenticatorId, ...overrides });
  [mine, another] = [await createKey(), await createKey()];
  await confirmed({ type: 'enrol_passkey', passkey: mine });
});

test('an approval needs the passkey, and its assertion is in a log that verifies', async () => {
  const tab = await h.script(SHOP);
  const { answer, command } = await waiting(tab);
  const assertion = await assertionFor(command);
  expect(assertion.subjects).toEqual([command.requests[0].digest]);
  expect(await tab.runs()).toEqual([]);
  await h.send(command, assertion);
  expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED', decided_by: 'passkey' });
  expect((await h.events(tab)).find(({ kind }) => kind === 'approval').assertion).toEqual(assertion);
  expect(verifyWithCli(await exportLog(await h.panel()))).toMatchObject({ exit: 0 });
});

test('an undo needs the passkey that its approval did, and so does switching the hold off', async () => {
  const tab = await h.script(
    `tool('refund_order', { hatchway: { stage: () => ({ changes: [], commit() {}, undo: () => runs.push('undo') }) } })`,
  );
  const { answer, command } = await waiting(tab);
  await confirmed(command);
  await tab.outcome(answer);
  await confirmed({ type: 'undo', id: answer.approval_id });
  expect(await tab.runs()).toEqual(['undo']);
  expect(await h.send({ type: 'set_hold', isOn: false })).toMatchObject({ code: 'passkey_required' });
});

test('another key does not approve, under its own id or the enrolled one', async () => {
  const tab = await h.script(SHOP);
  const { command } = await waiting(tab);
  expect(await h.send(command, await assertionFor(command, another))).toMatchObject(REFUSED);
  expect(
    await h.send(command, { ...(await assertionFor(command, another)), credentialId: mine.credentialId }),
  ).toMatchObject(REFUSED);
  expect(await h.send({ type: 'enrol_passkey', passkey: another })).toMatchObject({ code: 'has_passkey' });
  expect(await tab.runs()).toEqual([]);
});

test('a touch without user verification does not approve', async () => {
  const { command } = await waiting(await h.script(SHOP));
  await authenticator({ isBadUV: true });
  const assertion = await assertionFor(command, mine, 'discouraged');
  await authenticator({});
  expect(await h.send(command, assertion)).toMatchObject(REFUSED);
});

test('an assertion serves one request, once', async () => {
  const tab = await h.script(SHOP);
  const [first, second] = [await waiting(tab, 'A1'), await waiting(tab, 'B2')];
  expect(await h.send(second.command, await assertionFor(first.command))).toMatchObject(REFUSED);
  expect(await tab.runs()).toEqual([]);

  const pause = { type: 'pause_site', origin: tab.origin };
  const assertion = await assertionFor(pause);
  await h.send(pause, assertion);
  await h.command({ type: 'resume_site', origin: tab.origin });
  await h.stopWorker();
  await expect.poll(() => h.send(pause, assertion)).toMatchObject(REFUSED);
});

test('every loosening needs the passkey, and no tightening does', async () => {
  const tab = await h.script(SHOP);
  const { origin } = tab;
  await tab.call('get_order');
  const own = await h.ownRules();
  for (const command of [
    { type: 'use_preset', preset: 'observe', basedOn: own.version },
    { type: 'set_tool_class', origin, tool: 'refund_order', risk: 'READ' },
    { type: 'pause_site', origin },
    { type: 'give_grant', origin, topOrigin: origin, tool: 'refund_order', terms: {} },
    { type: 'set_passkey_scope', everyApproval: false },
    { type: 'erase_site', site: new URL(origin).hostname },
    { type: 'remove_passkey' },
  ]) {
    expect([command.type, (await h.send(command)).code]).toEqual([command.type, 'passkey_required']);
  }
  await h.command({ type: 'block_site', origin });
});

test('when it is kept for chosen calls, those and grants need it, and other approvals do not', async () => {
  await confirmed({ type: 'set_passkey_scope', everyApproval: false });
  const tab = await h.script(SHOP);
  await h.addRules({
    id: 'big',
    when: { arguments: [{ path: '/id', op: 'equals', value: 'big' }] },
    scope: { origins: [tab.origin] },
    verdict: 'ask',
    passkey: true,
  });
  const [small, big] = [await waiting(tab, 'small'), await waiting(tab, 'big')];
  expect(await h.send({ ...small.command, grant: {} })).toMatchObject({ code: 'passkey_required' });
  expect(await h.send(big.command)).toMatchObject({ code: 'passkey_required' });
  expect(await h.send(small.command)).toMatchObject({ ok: true });
  await confirmed({ type: 'remove_passkey' });
  expect(await h.send(big.command)).toMatchObject({ ok: true });
});
