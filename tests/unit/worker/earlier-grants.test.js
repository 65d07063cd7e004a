import 'fake-indexeddb/auto';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase } from '../../../src/store/database';
import { approvedInput } from '../../../src/worker/calls/earlier-grants';

const AT = { origin: 'https://hotel.example', tool: 'invoke' };
const call = (name) => ({ kind: 'decision', input: { value: { name } } });

test('a grant of the first release is traced to its own call, in the order in which that release logged them', async () => {
  const db = openDatabase(crypto.randomUUID());
  onTestFinished(() => db.delete());
  const events = [
    call('refund'),
    call('cancel'),
    ...Array(1500).fill({ kind: 'registration' }),
    { kind: 'approval', call: 2 },
    { kind: 'approval', call: 1 },
    { kind: 'start', call: 1 },
    { kind: 'grant', id: 'g' },
    { kind: 'start', call: 2 },
  ];
  await db.events.bulkAdd(
    events.map((event, at) => ({ ...AT, ...event, seq: at + 1, time: new Date(at).toISOString() })),
  );
  const givenAt = events.length - 2;
  expect(await approvedInput(db, { ...AT, id: 'g', givenAt })).toEqual({ name: 'cancel' });
  expect(await approvedInput(db, { ...AT, id: 'pruned', givenAt })).toBeUndefined();
});
