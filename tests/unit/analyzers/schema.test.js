import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { schemaChecker } from '../../../src/analyzers/schema';
import { nested, TOKEN } from './samples';

const check = (schema, input) => schemaChecker(schema)(input, 'd');

test.each([
  ['type', { type: ['integer', 'null'] }, 1, '1'],
  ['enum', { enum: ['a', { b: 1, c: 2 }] }, { c: 2, b: 1 }, 'b'],
  ['type', { $ref: '#/$defs/A+B', $defs: { 'A+B': { type: 'string' } } }, 'a', 1],
  ['const', { const: null }, null, 0],
  ['minimum', { minimum: 1 }, 1, 0],
  ['exclusiveMaximum', { maximum: 1, exclusiveMaximum: true }, 0, 1],
  ['multipleOf', { multipleOf: 0.01 }, 19.99, 0.001],
  ['maxLength', { maxLength: 1 }, '😀', 'ab'],
  ['pattern', { pattern: '^\\d{3}$' }, '123', '12'],
  ['format', { format: 'date' }, '2027-01-15', 'tomorrow'],
  ['required', { required: ['constructor'] }, { constructor: 1 }, {}],
  [
    'additionalProperties',
    { patternProperties: { '^x': true }, additionalProperties: false },
    { x1: 1 },
    { toString: 1 },
  ],
  ['propertyNames', { propertyNames: { maxLength: 1 } }, { a: 1 }, { ab: 1 }],
  ['required', { dependentRequired: { a: ['b'] } }, { a: 1, b: 1 }, { a: 1 }],
  ['items', { prefixItems: [true], items: false }, [1], [1, 2]],
  ['uniqueItems', { uniqueItems: true }, [1, '1'], [{ a: 1 }, { a: 1 }]],
  ['contains', { contains: { const: 1 } }, [0, 1], [0]],
  ['anyOf', { anyOf: [{ type: 'string' }, { minimum: 2 }] }, 2, 1],
  ['oneOf', { oneOf: [{ minimum: 1 }, { minimum: 2 }] }, 1, 2],
  ['not', { not: { const: 1 } }, 2, 1],
  ['maximum', JSON.parse('{"if":{"minimum":5},"then":{"maximum":6}}'), 1, 7],
  ['type', { items: { $ref: '#' }, type: 'array' }, [[[]]], [[1]]],
  ['type', '{"type":"object"}', {}, 1],
])('%s is checked in %j', (kind, schema, good, bad) => {
  expect(check(schema, good)).toMatchObject({ covers: ['input.schema_violation'], signals: [] });
  expect(check(schema, bad).signals).toMatchObject([{ type: 'input.schema_violation', kind }]);
});

test('a violation names its place, but never a secret key', () => {
  const schema = { required: ['b'], properties: { a: { items: { type: 'string' } } }, additionalProperties: false };
  expect(check(schema, { a: ['x', 1], [TOKEN]: 1 }).signals.map(({ path }) => path)).toEqual(['/b', '/a/1', '']);
});

test('a tool without a schema takes any input', () => {
  expect(check(undefined, { a: 1 })).toMatchObject({ covers: ['input.schema_violation'], signals: [] });
});

test('a pattern that would backtrack for ever is decided', () => {
  expect(check({ pattern: '^(a+)+$' }, `${'a'.repeat(5000)}!`).signals).toMatchObject([{ kind: 'pattern' }]);
});

test('a pattern means what it means to JavaScript', () => {
  const piece = fc.constantFrom(
    ...String.raw`a b . \d \b [ab] [^a] ^ $ | ( ) ) (?: (?= (?! * + ? *? {2} {1,2} {0,} \-`.split(' '),
  );
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '1', '-'), maxLength: 6 });
  let compared = 0;
  for (const [pieces, input] of fc.sample(fc.tuple(fc.array(piece, { maxLength: 8 }), text), {
    seed: 1,
    numRuns: 6000,
  })) {
    const pattern = pieces.join('');
    const { covers, signals } = check({ pattern }, input);
    if (covers.length === 0) continue;
    compared++;
    const native = new RegExp(pattern);
    expect([pattern, input, signals.length === 0]).toEqual([pattern, input, native.test(input)]);
  }
  expect(compared).toBeGreaterThan(1000);
});

test('a megabyte of ordinary input is within the budget', () => {
  const rows = Array.from({ length: 50_000 }, (_, id) => ({ id, s: 'ab' }));
  const schema = { items: { required: ['id'], properties: { id: { type: 'integer' }, s: { enum: ['ab'] } } } };
  expect(check(schema, rows).covers).toEqual(['input.schema_violation']);
});

describe('the signal is left uncovered', () => {
  const fanOut = Array.from({ length: 60 }, (_, n) => ({ anyOf: [0, 1].map(() => ({ $ref: `#/$defs/${n + 1}` })) }));
  test.each([
    ['by a schema that is none', 7, {}],
    ['by a $ref to itself', { $ref: '#' }, {}],
    ['by a remote $ref', { $ref: 'https://a.example/s.json' }, {}],
    ['by exponential branching', { $defs: { ...[...fanOut, false] }, $ref: '#/$defs/0' }, {}],
    ['by a pattern with a back reference', { not: { pattern: '(a)\\1' } }, 'a'],
    ['by a broken pattern', { pattern: '(' }, 'a'],
    ['by a huge pattern', { pattern: '(((){999}){999}){999}' }, 'a'],
    ['by a costly pattern on a long text', { pattern: '(a|b){900}c' }, 'a'.repeat(1_000_000)],
    ['by a deep value', { items: { $ref: '#' }, additionalProperties: { $ref: '#' } }, nested(1000, 1)],
  ])('%s', (_, schema, input) => expect(check(schema, input)).toMatchObject({ covers: [], signals: [] }));
});
