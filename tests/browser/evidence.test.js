import { expect, onTestFinished, test } from 'vitest';
import { exportLog } from '../../src/cli/demo/drive-panel';
import { DEFAULT_KEEPING } from '../../src/log/format/keeping';
import { useHatchway } from './support/hatchway';
import { verifyWithCli } from './support/verify';
import { addAuthenticator, createPasskey, signChallenge } from './support/webauthn';

const h = useHatchway();
const exported = async () => exportLog(await h.panel());
const outcomesOf = async (tab) => (await h.events(tab)).filter(({ kind }) => kind === 'outcome');

/** Every row of every table, as one text. */
async function everything() {
  const names = await (await h.panel()).evaluate(async () => {
    const opening = indexedDB.open('hatchway');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    opening.result.close();
    return [...opening.result.objectStoreNames];
  });
  return JSON.stringify(await Promise.all(names.map(h.table)));
}

async function setKeeping(change) {
  await h.command({ type: 'set_keeping', keeping: { ...DEFAULT_KEEPING, ...change } });
  onTestFinished(() => h.command({ type: 'set_keeping', keeping: DEFAULT_KEEPING }));
}

test("an export stands alone, verifies under this install's key, and shows an edit", async () => {
  const tab = await h.script(`tool('search_products', { execute: () => '\\ufeffodd \\ud800' }); tool('place_order')`);
  await tab.call('search_products', { query: 'lamp' });
  const answer = await tab.call('place_order', { amount: 40 });
  await h.approve(answer);
  await tab.outcome(answer);

  const text = await exported();
  const file = JSON.parse(text);
  const [{ publicKey }] = await h.table('keys');
  expect(file.key.public_key).toBe(publicKey);
  expect(verifyWithCli(text, '--key', file.key.fingerprint)).toMatchObject({ exit: 0, intact: true, absent: 0 });
  const decision = file.events.findLast(({ kind }) => kind === 'decision');
  expect(file.rulesets.map(({ version }) => version)).toContain(decision.ruleset);
  expect(file.definitions.find(({ digest }) => digest === decision.definition).definition.name).toBe('place_order');

  decision.input.value.amount = 4;
  expect(verifyWithCli(JSON.stringify(file))).toMatchObject({ exit: 1, problem: { seqs: { first: decision.seq } } });
});

test('secrets, card numbers and passwords reach no table, whether in input, result, definition or URL', async () => {
  // Made up, and joined here so that no scanner takes this file for a leak.
  const [inInput, inResult, inDefinition, inUrl] = ['a', 'b', 'c', 'd'].map(
    (c) => `ghp_${`${c}1B2c3D4e5F6`.repeat(3)}`,
  );
  const [card, password] = ['4242424242424242', 'tulip-anvil-93'];
  const url = h.sites.page(`<script>
    tool('search_notes', { description: 'Searches notes. ${inDefinition}', execute: () => ({ note: '${inResult}' }) })
  </script>`);
  const tab = await h.visit(`${url}?next=${inUrl}&password=${password}#access_token=${password}`);
  const link = `https://me:${password}@files.example/?key=${inInput}`;
  const answer = await tab.call('search_notes', { text: inInput, card, password, link });
  await h.approve(answer);
  await tab.outcome(answer);
  await expect.poll(() => outcomesOf(tab)).toHaveLength(1);

  const stored = (await everything()) + (await exported());
  expect([inInput, inResult, inDefinition, inUrl, card, password].filter((secret) => stored.includes(secret))).toEqual(
    [],
  );
});

test('the person chooses how much of inputs and results is kept', async () => {
  await setKeeping({ inputs: 'digest', results: 'excerpt' });
  const tab = await h.script(`tool('search_products')`);
  await tab.call('search_products', { query: 'unkept-words' });
  await expect.poll(() => outcomesOf(tab)).toMatchObject([{ result: { excerpt: '{"done":"search_products"}' } }]);
  expect((await everything()).includes('unkept-words')).toBe(false);
});

test('an erased site leaves only the record of its erasure, and the rest verifies', async () => {
  const [gone, kept] = [await h.script(`tool('search_diary')`), await h.script(`tool('search_products')`)];
  for (const _ of [1, 2]) {
    await gone.call('search_diary', { query: 'erased-words' });
    await kept.call('search_products', {});
  }
  await expect.poll(() => outcomesOf(kept)).toHaveLength(2);
  await gone.page.close();
  const site = new URL(gone.url).hostname;
  const { removed } = await h.command({ type: 'erase_site', site });

  expect((await everything()).match(/erased-words|search_diary/)).toBeNull();
  const text = await exported();
  expect(JSON.parse(text).events.filter((event) => JSON.stringify(event).includes(site))).toMatchObject([
    { kind: 'removal', cause: 'erasure', count: removed },
  ]);
  expect(verifyWithCli(text)).toMatchObject({ exit: 0, absent: removed });
  expect(await outcomesOf(kept)).toHaveLength(2);
});

test('a site that floods the log loses its own history only, and the rest verifies', async () => {
  const quiet = await h.script(`tool('search_products')`);
  const loud = await h.script(`tool('search_products', { execute: () => '.'.repeat(2000) })`);
  await quiet.call('search_products', {});
  await loud.waitFor('search_products');
  const start = (_, n) => loud.start('search_products', { query: `${n}${'.'.repeat(8000)}` });
  await Promise.all((await Promise.all(Array.from({ length: 110 }, start))).map(({ response }) => response));
  await expect.poll(() => outcomesOf(loud)).toHaveLength(110);
  await setKeeping({ siteMegabytes: 1 });
  const removals = async () => (await h.events()).filter(({ cause }) => cause === 'budget').map(({ site }) => site);
  await expect.poll(removals).toContain(new URL(loud.url).hostname);
  expect(await outcomesOf(quiet)).toHaveLength(1);
  expect(verifyWithCli(await exported())).toMatchObject({ exit: 0 });
});

test.each([
  ['QuotaExceededError', 'disk_full', /disk/],
  ['UnknownError', 'database', /log|database/],
])('while writes fail with %s, no tool runs and nothing is lost', async (name, reason_code, reason) => {
  const tab = await h.script(`tool('search_products')`);
  await tab.call('search_products', { query: 'before' });
  await expect.poll(() => outcomesOf(tab)).toHaveLength(1);
  const before = await h.events();

  // The extension has no quota that a test could lower, so the fault is put into the worker's IndexedDB.
  const worker = await h.worker();
  await worker.evaluate((errorName) => {
    const { add } = IDBObjectStore.prototype;
    globalThis.mend = () => Object.assign(IDBObjectStore.prototype, { add });
    IDBObjectStore.prototype.add = () => {
      throw new DOMException('', errorName);
    };
  }, name);
  const answer = await tab.call('search_products', { query: 'during' }).finally(() => worker.evaluate('mend() && 0'));
  expect(answer).toMatchObject({
    status: 'UNAVAILABLE',
    isError: true,
    reason_code,
    reason: expect.stringMatching(reason),
  });

  await tab.call('search_products', { query: 'after' });
  expect((await tab.runs()).map(({ input }) => input.query)).toEqual(['before', 'after']);
  expect((await h.events()).slice(0, before.length)).toEqual(before);
  expect(verifyWithCli(await exported())).toMatchObject({ exit: 0 });
});

test("an approval by the browser's own WebAuthn verifies in the export", async () => {
  const panel = await h.panel();
  await addAuthenticator(panel);
  async function confirmed(command) {
    const { challenge } = await h.send(command);
    expect(await h.send(command, await panel.evaluate(signChallenge, challenge))).toMatchObject({ ok: true });
  }

  await confirmed({ type: 'enrol_passkey', passkey: await panel.evaluate(createPasskey) });
  const tab = await h.script(`tool('place_order')`);
  const { id, digest } = await h.card(await tab.call('place_order', {}));
  await confirmed({ type: 'approve', requests: [{ id, digest }] });
  await confirmed({ type: 'remove_passkey' });
  expect(verifyWithCli(await exported())).toMatchObject({ exit: 0, assertions: 3 });
});
