import { expect, test } from 'vitest';
import { diffRulesets } from '../../../src/policy/diff';
import { presetOf, withClass, withoutRule, withPreset, withRule, withSiteBlocked } from '../../../src/policy/edits';
import { loosens } from '../../../src/policy/loosens';
import { preset } from '../../../src/policy/presets';
import { rule, ruleset, SHOP } from './support';

const balanced = preset();

test("another preset keeps the person's own rules and classes", () => {
  const changed = withPreset(withClass(withSiteBlocked(balanced, SHOP), SHOP, 't', 'READ'), 'observe');
  expect(presetOf(changed)).toBe('observe');
  expect(changed.classes).toHaveLength(1);
  expect(rule(changed).verdict).toBe('deny');
});

test('a preset with a rule removed is no longer that preset', () => {
  expect(presetOf(withoutRule(balanced, 'risky-call'))).toBeUndefined();
});

test.each([
  ['blocking a site', withSiteBlocked(balanced, SHOP), false],
  ['choosing Strict', withPreset(balanced, 'strict'), false],
  ['choosing Read-only', withPreset(balanced, 'read-only'), false],
  ['turning the allowlist on', { ...balanced, mode: 'allowlist' }, false],
  ['classing a tool as consequential', withClass(balanced, SHOP, 't', 'CONSEQUENTIAL'), false],
  ['classing a tool as a write', withClass(balanced, SHOP, 't', 'WRITE'), true],
  ['choosing Observe', withPreset(balanced, 'observe'), true],
  ['removing a rule', withoutRule(balanced, 'carried-data'), true],
  ['pausing a rule', withRule(balanced, { ...balanced.rules[0], stage: 'paused' }), true],
  ['naming a repeatable read', withRule(balanced, { id: 'r', verdict: 'allow', repeatable: true }), true],
])('from Balanced, %s is judged rightly as loosening or not', (_, after, expected) => {
  expect(loosens(balanced, after)).toBe(expected);
});

test('a diff lists what was added, changed and removed, and ignores order', () => {
  const [first, second, ...rest] = balanced.rules;
  const [changed, added] = [
    { ...first, verdict: 'deny' },
    { id: 'new', verdict: 'ask' },
  ];
  expect(diffRulesets(balanced, { ...balanced, rules: [changed, ...rest.toReversed(), added] }, 'edit')).toEqual([
    { part: 'rule', before: second },
    { part: 'rule', before: first, after: changed },
    { part: 'rule', after: added },
  ]);
});

test("a preset's rule that the person changed outlasts every other preset, once", () => {
  const denying = withRule(balanced, { ...balanced.rules[0], verdict: 'deny' });
  const switched = ['observe', 'strict', 'balanced'].reduce(withPreset, denying);
  expect(presetOf(switched)).toBe('balanced');
  expect(switched.rules).toHaveLength(balanced.rules.length + 1);
  expect(rule(switched, { risk: 'CONSEQUENTIAL' }).verdict).toBe('deny');
});

test('a diff of allowlists names the one site that differs', () => {
  const listing = (...origins) => ruleset([], { allowlist: [{ origins }] });
  expect(diffRulesets(listing('a.example', 'b.example'), listing('a.example'), 'import')).toEqual([
    { part: 'listing', before: { origins: ['b.example'] } },
  ]);
});

test('blocking a site again keeps a block that was edited into another rule, and adds no second block', () => {
  const blocked = withSiteBlocked(balanced, SHOP);
  const edited = { ...blocked.rules.at(-1), scope: { origins: [SHOP, 'bank.example'], tools: ['delete_payee'] } };
  const again = withSiteBlocked(withRule(blocked, edited), SHOP);
  expect(again.rules.slice(-2)).toMatchObject([edited, { scope: { origins: [SHOP] }, verdict: 'deny' }]);
  expect(withSiteBlocked(again, SHOP)).toEqual(again);
});
