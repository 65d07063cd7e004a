import fc from 'fast-check';
import { expect, test } from 'vitest';
import { guardStatus, isExposed, UNGUARDED_CAUSES } from '../../../src/protocol/guard-status';

const WELL = { hasSiteAccess: true, isRefusing: false, presence: 'present', isPaused: false, unguarded: [] };
const tool = { name: 'pay', cause: 'bypass' };
const early = { name: 'pay', cause: 'before_install' };
const api = { name: 'document.tools', cause: 'unknown_api' };

const facts = fc.record({
  hasSiteAccess: fc.boolean(),
  isRefusing: fc.boolean(),
  presence: fc.constantFrom('present', 'late', 'blocked', 'shut_out', 'unknown'),
  isPaused: fc.boolean(),
  unguarded: fc.array(fc.record({ name: fc.constant('x'), cause: fc.constantFrom(...UNGUARDED_CAUSES) }), {
    maxLength: 2,
  }),
});

test.each([
  [{}, { is: 'guarded' }],
  [{ unguarded: [tool, api, tool] }, { is: 'unguarded_tools', count: 2, mayRefuse: false }],
  [{ unguarded: [early] }, { is: 'unguarded_tools', count: 1, mayRefuse: true }],
  [{ unguarded: [early, tool] }, { is: 'unguarded_tools', count: 2, mayRefuse: false }],
  [{ unguarded: [api] }, { is: 'unguarded_api' }],
  [{ hasSiteAccess: false }, { is: 'no_site_access' }],
  [{ isRefusing: true }, { is: 'refusing' }],
  [{ isPaused: true }, { is: 'paused' }],
  [{ presence: 'late' }, { is: 'needs_reload' }],
  [{ presence: 'blocked' }, { is: 'blocked' }],
  [{ presence: 'shut_out' }, { is: 'shut_out' }],
  [{ presence: 'unknown' }, { is: 'unknown' }],
])('%j gives %j', (change, status) => {
  expect(guardStatus({ ...WELL, ...change })).toEqual(status);
});

test('a tab is guarded only when every fact is well, and no pause or fault hides an exposure', () => {
  const property = fc.property(facts, (given) => {
    const status = guardStatus(given);
    if (status.is === 'guarded') expect({ ...given }).toEqual(WELL);
    expect(isExposed(status)).toBe(given.unguarded.length > 0 || !given.hasSiteAccess || given.presence === 'blocked');
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
