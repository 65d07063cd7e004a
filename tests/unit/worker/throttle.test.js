import { expect, test } from 'vitest';
import { createThrottle } from '../../../src/gate/throttle';
import { LIMITS } from '../../../src/protocol/limits';

test("calls past the gate's limit are counted under their own tools", async () => {
  const told = [];
  const { admit } = createThrottle({ tell: ({ name, count }) => told.push([name, count]) });
  for (let n = 0; n < LIMITS.callsPerSitePerMinute; n++) admit('get_invoice');
  expect(['get_invoice', 'wire_money', 'get_invoice'].map(admit)).toEqual([false, false, false]);
  await expect.poll(() => Object.fromEntries(told)).toEqual({ get_invoice: 2, wire_money: 1 });
});
