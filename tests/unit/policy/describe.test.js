import { expect, test } from 'vitest';
import { cautionsFor } from '../../../src/policy/cautions';
import { describeRule, describeRuleToAgent } from '../../../src/policy/describe';
import { describeRulingToAgent } from '../../../src/policy/describe-ruling';
import { withSiteBlocked } from '../../../src/policy/edits';
import { preset } from '../../../src/policy/presets';
import { at, rule, ruleset } from './support';

test.each([
  [{ verdict: 'deny', scope: { origins: ['a.example'] } }, 'Deny every call on a.example.'],
  [
    { verdict: 'ask', passkey: true, scope: { tools: ['pay', 'send_*'], except_origins: ['a.example'] } },
    'Ask with the passkey before pay or send_* on any site except a.example.',
  ],
  [
    { verdict: 'deny', when: { arguments: [{ path: '/order/total', op: 'greater_than', value: 100 }] } },
    'Deny when “order.total” is more than 100.',
  ],
  [
    { verdict: 'warn', when: { risk: ['READ'], rate: { calls: 5, seconds: 600 } } },
    'Warn when the call only reads and the site has already had 5 such calls in 10 minutes.',
  ],
  [
    { verdict: 'redact', when: { signals: [{ type: 'result.secret', min_confidence: 0.9 }] } },
    'Redact a result when it holds a secret (at least 90% sure).',
  ],
  [{ verdict: 'deny', scope: { tools: [...'abcdefgh'] } }, 'Deny a, b, c, d, e or 3 more.'],
])('%j reads as a sentence', (given, sentence) => {
  expect(describeRule(given)).toBe(sentence);
});

test('the agent is told of no other site, neither from a scope nor from a compared value', () => {
  const sentence = describeRuleToAgent({
    verdict: 'deny',
    scope: { origins: ['shop.example', 'bank.example'], except_origins: ['vip.bank.example'] },
    when: { arguments: [{ path: '/url', op: 'matches', value: 'https://bank.example/*' }] },
  });
  expect(sentence).toBe('Deny here when “url” has a value that the rule restricts.');
});

test('a frame cannot learn from a refusal which blocked site embeds it', () => {
  const ruling = rule(withSiteBlocked(preset(), 'https://bank.example'), {
    place: at('https://ads.example', 'https://bank.example'),
  });
  expect(ruling.verdict).toBe('deny');
  expect([ruling.ruleId, ruling.remedy, describeRulingToAgent(ruling)].join()).not.toContain('bank');
});

test('a ruleset that would surprise its author gets a caution', () => {
  expect(cautionsFor(preset())).toEqual([]);
  expect(cautionsFor(ruleset())).toEqual([expect.stringContaining('without asking')]);
  expect(cautionsFor({ ...preset(), mode: 'allowlist' })).toEqual([expect.stringContaining('every call is denied')]);
});
