import { expect, test } from 'vitest';
import { comparisonForm, comparisonIn } from '../../../src/panel/rules/comparison-form';
import { errorAt, ruleForm, ruleIn } from '../../../src/panel/rules/rule-form';
import { PRESET_IDS, preset } from '../../../src/policy/presets';

test('a rule that is opened and saved stays as it was', () => {
  const full = {
    id: 'full',
    note: 'Mine',
    scope: { origins: ['a.example', 'b.example'], except_tools: ['get_*'], frames: ['top'] },
    when: {
      signals: [{ type: 'input.amount', min_confidence: 0.57, amount_above: 9.5 }],
      arguments: [{ path: '/a', op: 'absent' }],
      rate: { calls: 3, seconds: 45 },
    },
    verdict: 'ask',
    passkey: true,
    stage: 'shadow',
  };
  const repeatable = { id: 'again', scope: { tools: ['get_cart'] }, verdict: 'allow', repeatable: true };
  for (const rule of [full, repeatable, ...PRESET_IDS.flatMap((id) => preset(id).rules)]) {
    expect(ruleIn(ruleForm(rule), rule.id).rule).toEqual(rule);
  }
});

test.each([
  { path: '/a.b/c~1d', op: 'equals', value: '5' },
  { path: '/items/*/price', op: 'at_most', value: -1e-7 },
  { path: '/a', op: 'not_one_of', value: ['x, y', 'say "no"', 'true', true, 7, '007', ''] },
  { path: '/a', op: 'contains', value: '5' },
])('the comparison %j survives the form', (comparison) => {
  expect(comparisonIn(comparisonForm(comparison))).toEqual(comparison);
});

test('a long id stays text, so that no digit is lost', () => {
  expect(comparisonIn({ field: 'id', op: 'equals', value: '12345678901234567890' }).value).toBe('12345678901234567890');
});

test('an ambiguous number is an error at its field, not a guess', () => {
  const comparisons = [{ field: 'amount', op: 'greater_than', value: '1,000' }];
  const { rule, errors } = ruleIn({ ...ruleForm({ verdict: 'deny' }), comparisons }, 'r');
  expect(rule).toBeUndefined();
  expect(errorAt(errors, 'when.arguments.0.value')).toBeDefined();
});
