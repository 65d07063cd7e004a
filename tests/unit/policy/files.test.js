import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rulesetJsonSchema } from '../../../src/policy/json-schema';
import { parseRulesetFile, parseRulesetText, rulesetFileText } from '../../../src/policy/parse-file';
import { PRESET_IDS, preset } from '../../../src/policy/presets';
import { rulesetSchema } from '../../../src/policy/ruleset-schema';
import { LIMITS } from '../../../src/protocol/limits';
import { anyRuleset } from './arbitraries';
import { ruleset } from './support';

const RULE = {
  id: 'No-Refunds',
  when: {
    risk: ['CONSEQUENTIAL'],
    signals: [{ type: 'input.card_number', min_confidence: 0.5 }],
    arguments: [{ path: '/Action', op: 'not_equals', value: 'DENY' }],
  },
  verdict: 'deny',
  remedy: 'Frag Jürgen // or /* not */.',
};
const EXPECTED = ruleset([RULE]);
const TEXT = rulesetFileText(EXPECTED);
const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['a BOM', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16', utf16(`\ufeff${TEXT}`)],
  ['big-endian UTF-16', utf16(`\ufeff${TEXT}`).swap16()],
  ['UTF-16 without a BOM', utf16(TEXT)],
  ['CRLF', Buffer.from(TEXT.replaceAll('\n', '\r\n'))],
  ['comments', Buffer.from(`// Ours\n${TEXT.replace('"rules": [', '"rules": /* all */ [ // below')}`)],
  ['trailing commas', Buffer.from(TEXT.replace(/([^\s,[{])(\n\s*[\]}])/g, '$1,$2'))],
  ['upper-case keys', Buffer.from(TEXT.replace(/"\w+":/g, (key) => key.toUpperCase()))],
  ['camel case', Buffer.from(TEXT.replace('min_confidence', 'minConfidence').replace('not_equals', 'NotEquals'))],
  ['other case in fixed words', Buffer.from(TEXT.replace('"deny"', '"Deny"').replace('CONSEQ', 'conseq'))],
])('a file saved with %s loads the same', (_, bytes) => {
  expect(parseRulesetFile(bytes)).toEqual({ ok: true, ruleset: EXPECTED });
});

const withLine = (line) => `{"format": "hatchway-rules", "version": 1, "name": "N", "rules": [\r\n${line}\r\n]}`;

test.each([
  ['{"id": "a", "verdic": "deny"}', 13, 'Unknown field "verdic". The fields here are id, note,'],
  ['{"id": "a", "__proto__": {}}', 13, 'Unknown field "__proto__"'],
  ['{"id": "a", "ID": "b"}', 13, 'The field "id" is given twice'],
  ['{"id": "a", "verdict": "block"}', 24, 'rules[0].verdict: Expected one of allow, warn, ask, deny,'],
  ['{"id": "a"}', 1, 'rules[0].verdict: This is missing'],
  ['{"id": "a" "verdict": "ask"}', 12, 'Expected a comma'],
  ['{"id": “a”}', 8, 'straight double quotes'],
  ['{"id":\u00a0"a"}', 7, 'U+00A0'],
  ['{"id": "a", "verdict": "ask"}, {"id": "a", "verdict": "ask"}', 39, 'Two rules have the id "a"'],
  ['{"id": "a", "verdict": "ask", "Scope": {"origins": ["https://a.example/x"]}}', 53, 'without a path'],
  ['{"id": "a", "verdict": "ask", "scope": {"tools": "pay"}}', 50, 'Expected a list in [ ], found "pay"'],
  ['{"id": "a", "verdict": "ask", "scope": {"tools": []}}', 50, 'must not be empty'],
  ['{"id": "a", "verdict": "ask", "when": {"arguments": [{"path": "/a", "op": ">"}]}}', 75, 'greater_than'],
  [
    '{"id": "a", "verdict": "ask", "when": {"arguments": [{"path": "/a", "op": "at_most", "value": "5"}]}}',
    95,
    'a number',
  ],
  ['{"id": "a", "verdict": "ask", "when": {"arguments": [{"path": "/a", "op": "absent", "value": 5}]}}', 54, '"value"'],
  ['{"id": "a", "verdict": "deny", "when": {"signals": [{"type": "result.secret"}]}}', 53, 'redact or withhold'],
  ['{"id": "a", "verdict": "deny", "passkey": true}', 43, 'Only a rule that asks'],
  ['{"id": "default", "verdict": "deny"}', 8, "Hatchway's own"],
])('%s is refused with its line, column and cause', (line, column, cause) => {
  expect(parseRulesetText(withLine(line)).error).toEqual({ line: 2, column, cause: expect.stringContaining(cause) });
});

test.each([
  ['an empty file', Buffer.from(' // nothing'), 'empty'],
  ['a list', Buffer.from('[]'), 'not a ruleset'],
  ['an audit export', Buffer.from('{"format": "hatchway-audit", "events": []}'), 'another kind of file'],
  ['a later format', Buffer.from(TEXT.replace('"version": 1', '"version": 2')), 'Expected 1, found 2'],
  ['a cut-off file', Buffer.from(TEXT.slice(0, -3)), 'closing }'],
  ['endless nesting', Buffer.from('['.repeat(1_000_000)), 'nested deeper'],
  ['a file over the limit', Buffer.from(TEXT.padEnd(LIMITS.ruleFileBytes + 1)), '2 MB'],
])('%s is refused with its cause', (_, bytes, cause) => {
  expect(parseRulesetFile(bytes).error.cause).toContain(cause);
});

test.each([
  ['Windows-1252', Buffer.from('{\r\n"name": "Jürgen"}', 'latin1'), 11],
  ['one stray byte after valid accents', Buffer.from([...Buffer.from('\ufeff{\n"é🛒\ufffd'), 0x93, 0x22]), 5],
  ['its last character cut in half', Buffer.from('{\n"é').subarray(0, -1), 2],
  ['UTF-16 and half a surrogate pair', utf16('\ufeff{\n"a\ud83d"}'), 3],
])('a file with %s is refused at its first invalid byte', (_, bytes, column) => {
  expect(parseRulesetFile(bytes).error).toEqual({
    line: 2,
    column,
    cause: expect.stringContaining('Save it as UTF-8'),
  });
});

test('of a long list of faults, only the first is worked out', () => {
  const bad = { id: 'a', verdict: 'ask', scope: { tools: ['fine', ...Array(900).fill('a b')] } };
  const { error } = rulesetSchema.safeParse({ ...EXPECTED, rules: [RULE, ...Array(900).fill(bad)] });
  expect(error.issues.map(({ path }) => path)).toEqual([['rules', 1, 'scope', 'tools', 1]]);
});

test('an exported ruleset imports as itself', () => {
  const survives = (exported) => {
    expect(parseRulesetText(rulesetFileText(exported)).ruleset).toEqual(exported);
  };
  fc.assert(fc.property(anyRuleset, survives), { seed: 7, numRuns: 100 });
});

test('a damaged file is read or refused, and never crashes the reader', () => {
  const damage = fc.property(fc.nat(TEXT.length), fc.nat(20), fc.string({ maxLength: 3 }), (at, cut, put) => {
    const parsed = parseRulesetText(TEXT.slice(0, at) + put + TEXT.slice(at + cut));
    expect(parsed.ok || parsed.error.line >= 1).toBe(true);
  });
  fc.assert(damage, { seed: 7, numRuns: 500 });
});

test.each(PRESET_IDS)('the file of the preset %s can be imported', (id) => {
  expect(parseRulesetFile(readFileSync(`rules/presets/${id}.json`)).ruleset).toEqual(preset(id));
});

test('the published JSON Schema is current (vitest -u rewrites it)', async () => {
  await expect(`${JSON.stringify(rulesetJsonSchema(), null, 2)}\n`).toMatchFileSnapshot(
    '../../../rules/ruleset.schema.json',
  );
});
