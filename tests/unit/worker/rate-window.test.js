import { expect, test } from 'vitest';
import { createRateWindow } from '../../../src/worker/calls/rate-window';

test('a call counts for a minute, and a refused one does not count', () => {
  const admit = createRateWindow(2);
  const seconds = [1000, 1030, 1059, 1060, 1061, 1090, 5000, 5000, 5000];
  expect(seconds.map((second) => admit(second * 1000))).toEqual([
    true,
    true,
    false,
    true,
    false,
    true,
    true,
    true,
    false,
  ]);
});

test('the limit does not stick when the clock is set back', () => {
  const admit = createRateWindow(1);
  expect([5000, 5000, 1000, 1001, 1060].map((second) => admit(second * 1000))).toEqual([
    true,
    false,
    true,
    false,
    true,
  ]);
});
