import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { installFingerprint } from '../../../src/log/store/install-key';
import { canonical } from '../../../src/protocol/canonical';
import { digestOf } from '../../../src/protocol/digest';
import { authenticator } from './authenticator';
import { asked, BANK, decision, following, SHOP } from './drafts';
import { exportText, keptLog, rechain, times, verify } from './support';

const ODD = '\ufeffé😀\ufffd\u2028"\\';

async function sample(count = 10) {
  const kept = await keptLog();
  await kept.db.rulesets.put({ version: 'v1', ruleset: { rules: [] } });
  await kept.db.definitions.put({ digest: 'definition-of-search_products', origin: SHOP, definition: { name: ODD } });
  const input = (n) => ({ n, odd: ODD, none: null, ['__proto__']: 1.5e-7 });
  await kept.add(...times(count, (n) => decision({ origin: n % 2 ? BANK : SHOP, input: input(n) })));
  const text = await exportText(kept.db);
  return { ...kept, text, file: JSON.parse(text) };
}

const exactly = (seq, kind) => ({ intact: false, problem: { kind, seqs: { first: seq, last: seq } } });

describe('a file as people save it', () => {
  test.each([
    ['as exported', (text) => text],
    ['re-indented, with CRLF', (text) => JSON.stringify(JSON.parse(text), null, '\t').replaceAll('\n', '\r\n')],
    ['with sorted keys', (text) => canonical(JSON.parse(text))],
    ['with its members reversed', (text) => Object.fromEntries(Object.entries(JSON.parse(text)).reverse())],
    ['with a BOM', (text) => `\ufeff${text}`],
    ['as UTF-16LE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['as UTF-16 without a BOM', (text) => Buffer.from(text, 'utf16le')],
    ['as UTF-16BE', (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16()],
  ])('verifies %s, however it is chunked', async (_, save) => {
    const { text } = await sample(3);
    for (const chunkSize of [1, 7, 65_536]) {
      expect(await verify(save(text), { chunkSize })).toMatchObject({ intact: true, events: 3, absent: 0 });
    }
  });

  test.each([
    [() => '', /is empty/],
    [() => '[]', /not a JSON object/],
    [() => '{}', /not a Hatchway export/],
    [() => 'seq,time', /not a Hatchway export/],
    [(text) => text.replace('"version":1', '"version":2'), /format 2/],
    [(text) => `${text}{}`, /more after its end/],
    [(text) => `${text}1`, /more after its end/],
    [(text) => text.replace('"seal":', '"events":[],"seal":'), /"events" twice/],
    [(text) => text.replace('"verdict":', '"verdict":"deny","verdict":'), /event 1.*member twice/],
    [(text) => text.replace('"gaps":[]', '"gaps":{}'), /not a list/],
    [(text) => text.replace('null', '['.repeat(5000)), /levels deep/],
    [(text) => Buffer.from(text, 'latin1'), /not valid UTF-8/],
    [(text) => text.replace('"seal":', '"note":"audited","seal":'), /does not cover the member "note"/],
  ])('is refused with its cause, case %#', async (spoil, message) => {
    expect((await verify(spoil((await sample(2)).text))).problem.message).toMatch(message);
  });
});

describe('the first event that was touched is named', () => {
  test.each([
    ['an edit', 5, 'edited', (events) => Object.assign(events[4], { verdict: 'deny' })],
    ['an added member', 5, 'edited', (events) => Object.assign(events[4], { note: '' })],
    ['an edited seq', 5, 'edited', (events) => Object.assign(events[4], { seq: 99 })],
    ['an event that is none', 5, 'edited', (events) => events.splice(4, 1, null)],
    ['a removal', 5, 'removed', (events) => events.splice(4, 2)],
    ['a removed first event', 1, 'removed', (events) => events.shift()],
    ['a swap', 5, 'reordered', (events) => events.splice(4, 2, events[5], events[4])],
    ['a copy', 5, 'reordered', (events) => events.splice(4, 0, events[4])],
    ['a cut tail', 9, 'cut_off', (events) => events.splice(8)],
    ['no events left', 1, 'cut_off', (events) => events.splice(0)],
    ['an edit, rehashed', 5, 'edited', (events) => Object.assign(events[4], { tool: 'x' }) && rechain(events)],
    ['a removal, rehashed', 5, 'edited', (events) => events.splice(4, 1) && rechain(events)],
    ['an addition, rehashed', 11, 'edited', (events) => events.push({ ...events[0] }) && rechain(events)],
  ])('%s', async (_, seq, kind, tamper) => {
    const { file } = await sample();
    tamper(file.events);
    expect(await verify(file)).toMatchObject(exactly(seq, kind));
  });

  test('a cut tail with a head to match, and a file cut short', async () => {
    const { file, text } = await sample();
    file.events.splice(8);
    Object.assign(file.head, { seq: 8, hash: file.events[7].hash });
    expect(await verify(file)).toMatchObject(exactly(9, 'cut_off'));
    expect(await verify(text.slice(0, text.indexOf('"n":6')))).toMatchObject(exactly(7, 'cut_off'));
  });

  test('values that a lenient hash would take for the same', async () => {
    const { text } = await sample();
    expect(await verify(text.replace('search_', '\ufeffsearch_'))).toMatchObject(exactly(1, 'edited'));
    expect(await verify(text.replace('null', '1e999'))).toMatchObject(exactly(1, 'edited'));
    expect(await verify(text.replace('\ufffd', '\\ud800'))).toMatchObject(exactly(1, 'edited'));
  });

  test('a rehashed edit in a large export is placed between two marks', async () => {
    const { file } = await sample(1100);
    file.events[700].tool = 'x';
    rechain(file.events);
    expect((await verify(file)).problem.seqs).toEqual({ first: 701, last: 702 });
  });

  test('a removal from a filtered export, even if it is declared a gap', async () => {
    const { db } = await sample();
    const file = JSON.parse(await exportText(db, { scope: { site: 'bank.example' } }));
    file.events.splice(1, 1);
    expect(await verify(file)).toMatchObject(exactly(4, 'removed'));
    file.gaps.splice(1, 2, [3, 5]);
    expect(await verify(file)).toMatchObject(exactly(4, 'edited'));
  });

  test('a change to the database before the export: deleted, or edited and rehashed', async () => {
    const { db, file } = await sample(300);
    await db.events.delete(20);
    expect(await verify(await exportText(db))).toMatchObject(exactly(20, 'removed'));
    file.events[200].tool = 'x';
    await db.events.bulkPut(rechain(file.events));
    expect((await verify(await exportText(db))).problem.seqs).toEqual({ first: 129, last: 256 });
  });
});

test('no character of an export can change unseen', async () => {
  const { db } = await sample(2);
  const text = await exportText(db, { scope: { site: 'shop.example' } });
  const same = digestOf(JSON.parse(text));
  const isCaught = fc.asyncProperty(fc.nat(text.length - 1), fc.constantFrom(...'019azAZ"-'), async (at, char) => {
    const changed = text.slice(0, at) + char + text.slice(at + 1);
    if ((await verify(changed)).intact) expect(digestOf(JSON.parse(changed))).toBe(same);
  });
  await fc.assert(isCaught, { seed: 1, numRuns: 400 });
});

test.each([
  ['scope', (file) => Object.assign(file.scope, { site: 'shop.example' })],
  ['exported', (file) => Object.assign(file, { exported: '2020-01-01T00:00:00.000Z' })],
  ['rulesets', (file) => file.rulesets[0].ruleset.rules.push(1)],
  ['definitions', (file) => file.definitions.pop()],
  ['seal', (file) => delete file.seal],
])('%s is under the signature', async (name, tamper) => {
  const { file } = await sample();
  tamper(file);
  expect((await verify(file)).problem.message).toContain(`"${name}"`);
});

test("a known key tells this install's export from one that another key sealed", async () => {
  const [mine, theirs] = [await sample(1), await sample(1)];
  const key = await installFingerprint(mine.db);
  expect(await verify(mine.text, { key })).toMatchObject({ intact: true, fingerprint: key });
  expect((await verify(theirs.text, { key })).problem.kind).toBe('wrong_key');
  expect((await verify({ ...theirs.file, key: mine.file.key }, { key })).problem.kind).toBe('signature');
});

describe('passkeys', () => {
  const { passkey, confirm } = authenticator();
  const enrol = { kind: 'passkey', change: 'enrolled', passkey };
  const remove = { kind: 'passkey', change: 'removed', passkey };
  const approve = (digest, assertion) => following('approval', 1, { digest, ruleset: 'v1', assertion });
  const both = confirm(['a', 'b']);

  test('assertions verify, also where the enrolment lies outside the scope', async () => {
    const { db, add } = await keptLog();
    await add(asked(), approve('x'), enrol, approve('a', both), approve('b', both));
    await add({ ...remove, assertion: confirm(['r']) }, approve('y'));
    const text = await exportText(db, { scope: { site: 'shop.example' } });
    expect(await verify(text)).toMatchObject({ intact: true, assertions: 3 });
  });

  test.each([
    [/has no assertion/, [enrol, remove]],
    [/no passkey was enrolled/, [approve('a', both)]],
    [/did not make/, [enrol, approve('a', authenticator().confirm(['a']))]],
    [/another request/, [enrol, approve('c', both)]],
    [/earlier approval/, [enrol, approve('a', both), approve('a', both)]],
    [/nonce was used/, [enrol, approve('a', both), approve('c', confirm(['c'], { nonce: both.nonce }))]],
  ])('a signed log still fails with %s', async (message, drafts) => {
    const { db, add } = await keptLog();
    await add(...drafts);
    const { problem } = await verify(await exportText(db));
    expect(problem).toMatchObject({ seqs: { first: drafts.length }, message: expect.stringMatching(message) });
  });
});
