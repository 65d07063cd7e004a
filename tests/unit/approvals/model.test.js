import fc from 'fast-check';
import { expect, test } from 'vitest';
import { endingOf } from '../../../src/approvals/request';
import { TIMES } from '../../../src/protocol/limits';
import { createWorld } from './world';

const index = fc.nat(5);
const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ do: fc.constant('call'), tab: fc.nat(1), input: fc.nat(2) }) },
  {
    weight: 4,
    arbitrary: fc.record({ do: fc.constant('approve'), picks: fc.array(index, { minLength: 1, maxLength: 3 }) }),
  },
  { weight: 12, arbitrary: fc.record({ do: fc.constant('deliver'), pick: index }) },
  fc.record({ do: fc.constant('reject'), pick: index }),
  fc.record({ do: fc.constant('wait'), ms: fc.constantFrom(1000, TIMES.repeatAfterCollection, TIMES.requestLife) }),
  fc.record({ do: fc.constantFrom('navigate', 'write', 'drift'), tab: fc.nat(1) }),
  fc.record({ do: fc.constantFrom('restart', 'failLog') }),
);

async function play(steps) {
  const world = createWorld();
  for (const each of steps) await world.take(each);
  await world.runOut();
  return world;
}

test('over any interleaving, nothing runs unapproved, nothing runs twice, and every request ends', async () => {
  const seen = new Set();
  const holds = async (steps) => {
    const { runs, endings, opened, overlaps } = await play(steps);
    for (const run of runs) expect(run).toMatchObject({ wasApproved: true, wasLogged: true, wasRefused: false });
    expect(new Set(runs.map(({ id }) => id)).size).toBe(runs.length);
    expect(overlaps).toBe(0);
    for (const id of opened) {
      const status = endingOf(endings.get(id))?.status;
      const hasRun = runs.some((run) => run.id === id);
      seen.add(status);
      if (status !== 'OUTCOME_UNKNOWN')
        expect([status, hasRun]).toEqual([expect.any(String), status === 'APPROVED_EXECUTED']);
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 20, maxLength: 70 }), holds), { seed: 5, numRuns: 400 });
  expect([...seen].sort()).toEqual([
    'APPROVAL_STALE',
    'APPROVED_EXECUTED',
    'EXPIRED',
    'FAILED',
    'OUTCOME_UNKNOWN',
    'REJECTED',
  ]);
});
