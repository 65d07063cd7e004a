import canonicalize from 'canonicalize';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { canonical, wellFormed } from '../../../src/protocol/canonical';

const text = fc.string({ unit: fc.constantFrom(...'aB19 "\\\n\u007fé€😀\ufb33\ufffd', '\ud800', '\udfff') });
const anything = fc.anything({
  key: text,
  values: [text, fc.double(), fc.boolean(), fc.constantFrom(null, undefined)],
});

test('canonical text is what the library gives for the repaired value', () => {
  const agree = (value) => void expect(canonical([value])).toBe(canonicalize(wellFormed([value])));
  fc.assert(fc.property(anything, agree), { seed: 1, numRuns: 3000 });
});

test('keys are sorted as text, numbers among them, and __proto__ is a key like any other', () => {
  expect(canonical(JSON.parse('{"__proto__":1,"9":2,"10":3}'))).toBe('{"10":3,"9":2,"__proto__":1}');
});
