import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { makeCall } from '../../../src/cli/agents/calling';

beforeEach(() => vi.useFakeTimers({ toFake: ['performance'] }));
afterEach(() => vi.useRealTimers());

async function statusOf(ask, waitMs) {
  const { signal } = new AbortController();
  const deadline = performance.now() + waitMs;
  return (await makeCall({ tool: 'call_tool', input: {}, deadline, signal, ask, progress() {} })).own.status;
}

/** A call whose request waits, and whose host is then gone for `goneMs`. Each search for it takes 2.5 seconds. */
function statusAfter(goneMs, waitMs = 50_000) {
  const start = performance.now();
  async function ask({ type }) {
    if (type === 'tool') return { own: { status: 'APPROVAL_REQUIRED', approval_id: 'a', tool: 'pay' } };
    vi.advanceTimersByTime(2500);
    return performance.now() - start > goneMs ? { own: { status: 'APPROVED_EXECUTED' } } : 'unsent';
  }
  return statusOf(ask, waitMs);
}

test('a waiting call outlives a host that takes eight seconds to start again', async () => {
  expect(await statusAfter(8000)).toBe('APPROVED_EXECUTED');
});

test('a waiting call whose browser stays away is UNAVAILABLE, also if its time is up first', async () => {
  expect([await statusAfter(20_000), await statusAfter(20_000, 4000)]).toEqual(['UNAVAILABLE', 'UNAVAILABLE']);
});

test('a waiting call lets a socket finish closing before it asks again', async () => {
  let isClosed = false;
  async function ask({ type }) {
    if (type === 'tool') return { own: { status: 'APPROVAL_REQUIRED', approval_id: 'a', tool: 'pay' } };
    setImmediate(() => (isClosed = true));
    vi.advanceTimersByTime(10);
    return isClosed ? { own: { status: 'APPROVED_EXECUTED' } } : 'unsent';
  }
  expect(await statusOf(ask, 50_000)).toBe('APPROVED_EXECUTED');
});
