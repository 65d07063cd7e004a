import 'fake-indexeddb/auto';
import { readFileSync } from 'node:fs';
import { compileSchema } from 'json-schema-library';
import { expect, onTestFinished, test } from 'vitest';
import { exportJsonSchema } from '../../../src/log/format/export-format';
import { fingerprintOf } from '../../../src/log/format/signing';
import { readKeeping } from '../../../src/log/store/keeping';
import { openReader } from '../../../src/log/store/reader';
import { openLog } from '../../../src/log/store/writer';
import { evaluate } from '../../../src/policy/evaluate';
import { findGrant, grantsAt } from '../../../src/policy/grant';
import { compilePolicy } from '../../../src/policy/policy';
import { openDatabase } from '../../../src/store/database';
import { readInForce } from '../../../src/store/rulesets';
import { openSnapshot } from '../../../src/store/snapshot';
import { fixtureKey, fixturePath, restoreDatabase } from './format-1';
import { exportText, verify } from './support';

const text = readFileSync(fixturePath('export.json'), 'utf8');
const key = fingerprintOf((await fixtureKey()).publicKey);

test('an export of format 1 verifies', async () => {
  expect(await verify(text, { key })).toMatchObject({
    intact: true,
    events: 25,
    absent: 498,
    checkpoints: 1,
    assertions: 2,
  });
});

test('a database of format 1 opens, is searched, grows and exports under its own key', async () => {
  const db = openDatabase(await restoreDatabase());
  onTestFinished(() => db.delete());
  expect((await openReader(db).rows({ text: 'café' })).rows).toMatchObject([{ seq: 5, status: 'EXECUTED' }]);
  expect(await readKeeping(db)).toMatchObject({ days: null });
  await openLog(db).closeUnfinished();
  expect(await db.events.get(524)).toMatchObject({ call: 7, status: 'OUTCOME_UNKNOWN' });
  expect(await verify(await exportText(db), { key })).toMatchObject({ intact: true, events: 26 });
});

test('a database of format 1 keeps its rules, pins and grants', async () => {
  const db = openDatabase(await restoreDatabase());
  onTestFinished(() => db.delete());
  const place = { origin: 'https://www.shop.example', topOrigin: 'https://www.shop.example', frame: 'top' };
  const call = { place, tool: 'pay', risk: 'CONSEQUENTIAL', definitionRisk: 'CONSEQUENTIAL', scans: [], input: {} };
  const policy = compilePolicy(await readInForce(db));
  expect([policy.own.version, evaluate(policy, call).verdict]).toEqual([(await db.events.get(1)).ruleset, 'allow']);
  const { profile } = (await db.pins.get([place.origin, 'pay'])).accepted[0];
  const { grants } = (await openSnapshot(db, Promise.resolve({ isNew: true, unseal() {} }))).restored;
  const subject = { tool: 'pay', operations: [], inputs: [{}], uses: 1, now: 0, profile };
  const { use } = findGrant(grantsAt(grants.values(), place), [subject], true);
  expect(grants.get(use.id)).toMatchObject({ used: 1 });
});

test('the published schema is that of the code, and tells an export from a broken one', async () => {
  // After a change of the format, run vitest with --update.
  await expect(`${JSON.stringify(exportJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
    '../../../docs/audit-format.schema.json',
  );
  const schema = compileSchema(exportJsonSchema());
  expect(schema.validate(JSON.parse(text)).errors).toEqual([]);
  expect(schema.validate(JSON.parse(text.replace('"verdict":"allow"', '"verdict":"maybe"'))).valid).toBe(false);
});

test('an export that lost its record of an erasure names that event, not the erased ones', async () => {
  const db = openDatabase(await restoreDatabase());
  onTestFinished(() => db.delete());
  await openLog(db).closeUnfinished();
  for (const [whole, kind] of [
    [text, 'cut_off'],
    [await exportText(db), 'removed'],
  ]) {
    const file = JSON.parse(whole);
    file.events = file.events.filter((event) => event.kind !== 'removal');
    expect((await verify(JSON.stringify(file))).problem).toMatchObject({ kind, seqs: { first: 523, last: 523 } });
  }
});
