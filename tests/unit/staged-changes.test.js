import { expect, test } from 'vitest';
import { isAsReviewed } from '../../src/gate/staged-changes';

test.each([
  ['a sentence', (id, sum) => `Refund ${id} of $${sum}`],
  ['JSON text', (id, sum) => JSON.stringify({ id, sum })],
  ['an object', (id, sum) => ({ id, sum })],
])('a new id in %s does not make a staged call stale, and does not hide another sum', async (_, after) => {
  let count = 0;
  const staged = (sum) => ({
    changes: [{ field: 'refund', before: null, after: after(`rf_${++count}`, sum) }],
    at: Date.parse('2027-03-01'),
  });
  expect(await isAsReviewed(staged(118.5), async () => staged(118.5))).toBe(true);
  expect(await isAsReviewed(staged(118.5), async () => staged(97.3))).toBe(false);
});
