import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keep } from '../../../src/log/format/kept';
import { digestOf } from '../../../src/protocol/digest';

test('each level keeps what it says', () => {
  const base = { digest: digestOf({ a: 'é' }), bytes: 10 };
  expect(keep({ a: 'é' }, 'whole', 'input')).toEqual({ ...base, value: { a: 'é' } });
  expect(keep({ a: 'é' }, 'excerpt', 'input')).toEqual({ ...base, excerpt: '{"a":"é"}' });
  expect(keep({ a: 'é' }, 'digest', 'input')).toEqual(base);
});

test('of a large value only an excerpt is kept, cut between characters', () => {
  const kept = keep('😀'.repeat(2_000_000), 'whole', 'result');
  expect(kept).toEqual({ digest: expect.any(String), bytes: 8_000_002, excerpt: `"${'😀'.repeat(127)}` });
});

test('a value nested deeper than the call stack is kept', () => {
  const value = JSON.parse(`${'['.repeat(200_000)}${']'.repeat(200_000)}`);
  expect(keep(value, 'whole', 'result')).toMatchObject({ bytes: 400_000, excerpt: '['.repeat(256) });
});

test('a deep value has the digest of its RFC 8785 text', () => {
  const hasItsDigest = fc.property(fc.jsonValue(), (core) => {
    const value = Array.from({ length: 70 }).reduce((inner) => ({ z: [inner, 1], 10: {}, 9: [] }), core);
    expect(keep(value, 'digest', 'result').digest).toBe(digestOf(value));
  });
  fc.assert(hasItsDigest, { seed: 1, numRuns: 50 });
});
