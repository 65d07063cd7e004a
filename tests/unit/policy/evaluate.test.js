import { describe, expect, test, vi } from 'vitest';
import { compileComparison } from '../../../src/policy/comparison';
import { evaluate } from '../../../src/policy/evaluate';
import { evaluateResult } from '../../../src/policy/evaluate-result';
import { compilePolicy } from '../../../src/policy/policy';
import { PRESET_IDS, preset } from '../../../src/policy/presets';
import { classedRisk, isHidden, isRepeatable, rulesFor } from '../../../src/policy/queries';
import { versioned } from '../../../src/policy/ruleset';
import { at, call, found, policyOf, rule, ruleset, SHOP } from './support';

const signals = (...types) => ({ signals: types.map((type) => ({ type })) });
const deny = (rest) => ({ id: 'r', verdict: 'deny', ...rest });
const ask = (rest) => ({ id: 'r', verdict: 'ask', ...rest });

describe('presets', () => {
  test.each([
    ['READ', [], 'allow allow allow allow'],
    ['WRITE', [], 'allow ask deny allow'],
    ['CONSEQUENTIAL', [], 'ask ask deny warn'],
    ['UNKNOWN', [], 'ask ask deny warn'],
    ['READ', ['input.secret'], 'ask ask ask warn'],
    ['READ', ['input.card_number'], 'ask ask ask warn'],
    ['READ', ['input.carried_data'], 'ask ask ask warn'],
    ['READ', ['input.schema_violation'], 'warn warn warn warn'],
    ['READ', ['definition.changed'], 'ask ask ask warn'],
    ['READ', ['definition.instructs_agent'], 'ask deny ask warn'],
    ['READ', ['definition.hidden_characters'], 'ask deny ask warn'],
    ['READ', ['tab.flagged_result'], 'allow ask allow allow'],
    ['WRITE', ['tab.flagged_result'], 'ask ask deny warn'],
    ['WRITE', ['input.amount', 'input.foreign_url'], 'allow ask deny allow'],
  ])('%s with %j gets: %s', (risk, types, verdicts) => {
    const given = PRESET_IDS.map((id) => rule(preset(id), { risk, scans: found(...types) }).verdict);
    expect(given.join(' ')).toBe(verdicts);
  });

  test('Balanced asks when an analyzer gave no scan', () => {
    expect(rule(preset(), { scans: [] })).toMatchObject({ verdict: 'ask', reasonCode: 'indeterminate' });
  });

  test("Balanced does not ask just because a site's schema is unreadable", () => {
    const scans = found().map((r) => ({ ...r, covers: r.covers.filter((t) => t !== 'input.schema_violation') }));
    expect(rule(preset(), { scans }).verdict).toBe('warn');
  });
});

describe('scope', () => {
  test.each([
    ['https://shop.example', 'https://shop.example', true],
    ['HTTPS://Shop.Example:443/', 'https://shop.example', true],
    ['https://shop.example', 'https://shop.example.', true],
    ['https://shop.example', 'http://shop.example', false],
    ['https://shop.example', 'https://shop.example:8443', false],
    ['shop.example', 'http://shop.example:8080', true],
    ['shop.example', 'https://www.shop.example', true],
    ['https://shop.example', 'https://www.shop.example', false],
    ['*.shop.example', 'https://shop.example', true],
    ['*.shop.example', 'https://a.b.shop.example', true],
    ['*.shop.example', 'https://myshop.example', false],
    ['*.shop.example', 'https://shop.example.other.example', false],
    ['http://localhost:*', 'http://localhost:5173', true],
    ['localhost:3000', 'http://localhost:5173', false],
    ['http://[::1]:8080', 'http://[::1]:8080', true],
    ['bücher.example', 'https://xn--bcher-kva.example', true],
    ['http://*:*', 'https://shop.example', false],
    ['*', 'opaque:A1', true],
  ])('%s covers %s: %s', (pattern, origin, covers) => {
    expect(rule([deny({ scope: { origins: [pattern] } })], { place: at(origin) }).verdict === 'deny').toBe(covers);
  });

  test.each([
    ['delete_*', 'DELETE_all', true],
    ['*order*', 'reorder', true],
    ['Pay', 'pAY', true],
    ['a*a', 'a', false],
    ['a*b*b', 'ab', false],
    ['get.x', 'get_x', false],
  ])('%s covers the tool %s: %s', (glob, tool, covers) => {
    expect(rule([deny({ scope: { tools: [glob] } })], { tool }).verdict === 'deny').toBe(covers);
  });

  test('a rule about a site covers the frames that it embeds', () => {
    expect(rule([deny({ scope: { origins: [SHOP] } })], { place: at('opaque:1', SHOP) }).verdict).toBe('deny');
  });

  test('an excepted site is not excepted inside another', () => {
    const rules = [deny({ scope: { except_origins: [SHOP] } })];
    expect(rule(rules).verdict).toBe('allow');
    expect(rule(rules, { place: at(SHOP, 'https://other.example') }).verdict).toBe('deny');
  });

  test('frames and excepted tools narrow a rule', () => {
    const rules = [deny({ scope: { frames: ['cross-origin'], except_tools: ['get_*'] } })];
    const place = at('https://ads.example', SHOP);
    const verdicts = [{}, { place }, { place, tool: 'get_ad' }].map((facts) => rule(rules, facts).verdict);
    expect(verdicts).toEqual(['allow', 'deny', 'allow']);
  });

  test('allowlist mode denies what is not listed, whatever a rule allows', () => {
    const allowlist = [{ origins: [SHOP], tools: ['get_*'] }];
    const own = ruleset([{ id: 'r', verdict: 'allow' }], { mode: 'allowlist', allowlist });
    expect(rule(own, { tool: 'get_cart' }).verdict).toBe('allow');
    expect(rule(own, { tool: 'pay' })).toMatchObject({ status: 'POLICY_DENIED', reasonCode: 'not_on_allowlist' });
    expect(rule(own, { tool: 'get_cart', place: at(SHOP, 'https://other.example') }).verdict).toBe('deny');
    expect(rule(own, { tool: 'get_cart', place: at('https://other.example', SHOP) }).verdict).toBe('deny');
  });

  test('verdicts stay right after the caches have overflowed', () => {
    const many = Array.from({ length: 500 }, (_, n) => ({
      id: `w${n}`,
      verdict: 'warn',
      scope: { tools: ['t*'] },
      when: { risk: ['WRITE'] },
    }));
    const policy = policyOf([...many, deny({ scope: { tools: ['*7'] } })]);
    for (let n = 0; n < 600; n++) {
      const place = at(n < 400 ? SHOP : `https://s${n}.example`);
      expect(evaluate(policy, call({ place, tool: `t${n}` })).verdict).toBe(n % 10 === 7 ? 'deny' : 'allow');
    }
  });
});

describe('conditions', () => {
  test.each([
    ['/n', 'greater_than', 100, { n: 101 }, 'deny'],
    ['/n', 'greater_than', 100, { n: 100 }, 'allow'],
    ['/n', 'at_least', 100, { n: 100 }, 'deny'],
    ['/n', 'less_than', 0, { n: 0 }, 'allow'],
    ['/n', 'at_most', 0, { n: 0 }, 'deny'],
    ['/n', 'greater_than', 100, { n: '500' }, 'ask'],
    ['/n', 'greater_than', 100, { n: null }, 'ask'],
    ['/n', 'greater_than', 100, { n: [500] }, 'ask'],
    ['/n', 'greater_than', 100, {}, 'allow'],
    ['/n', 'greater_than', 100, undefined, 'ask'],
    ['/a/n', 'greater_than', 100, { a: '{"n":500}' }, 'ask'],
    ['/a/*/n', 'greater_than', 100, { a: [{ n: 1 }, { n: 500 }] }, 'deny'],
    ['/a/*/n', 'greater_than', 100, { a: { n: 500 } }, 'ask'],
    ['/a/1', 'equals', true, { a: [false, true] }, 'deny'],
    ['/a~1b', 'equals', 'Refund', { 'a/b': ' REFUND' }, 'deny'],
    ['/s', 'not_equals', 'eur', { s: 'EUR' }, 'allow'],
    ['/s', 'not_equals', 'eur', { s: 1 }, 'ask'],
    ['/s', 'one_of', ['a', 2], { s: 2 }, 'deny'],
    ['/s', 'not_one_of', ['a', 'b'], { s: 'c' }, 'deny'],
    ['/s', 'equals', 'Zoe\u0308', { s: 'ZO\u00cb' }, 'deny'],
    ['/s', 'contains', 'Drop', { s: 'x drop y' }, 'deny'],
    ['/s', 'matches', '*@work.example', { s: 'Ann@Work.example' }, 'deny'],
    ['/s', 'not_matches', '*@work.example', { s: 'a@work.example.net' }, 'deny'],
    ['/s', 'matches', ' *@work.example ', { s: 'ann@work.example' }, 'deny'],
    ['/s', 'present', undefined, { s: null }, 'deny'],
    ['/constructor', 'present', undefined, {}, 'allow'],
    ['/s', 'absent', undefined, {}, 'deny'],
  ])('deny if %s %s %j, given %j: %s', (path, op, value, input, verdict) => {
    const comparison = value === undefined ? { path, op } : { path, op, value };
    expect(rule([deny({ when: { arguments: [comparison] } })], { input }).verdict).toBe(verdict);
  });

  test('a signal counts from its minimum confidence and above its amount', () => {
    const rules = [deny({ when: { signals: [{ type: 'input.amount', min_confidence: 0.8, amount_above: 50 }] } })];
    const verdict = (confidence, amount) =>
      rule(rules, { scans: found({ type: 'input.amount', confidence, amount }) }).verdict;
    expect([verdict(0.8, 51), verdict(0.79, 51), verdict(1, 50)]).toEqual(['deny', 'allow', 'allow']);
  });

  test('a rate is counted for the top-level site, and a denied call is not counted', () => {
    const rules = [deny({ when: { rate: { calls: 2, seconds: 60 } } })];
    const recentCalls = vi.fn(() => 1);
    const { verdict, counters } = rule(rules, {
      recentCalls,
      place: at('https://ads.example', 'https://a.shop.example'),
    });
    expect(verdict).toBe('allow');
    expect(counters).toEqual(rule(rules).counters);
    expect(recentCalls).toHaveBeenCalledWith(counters[0].key, 60_000);
    expect(rule(rules, { recentCalls: () => 2 })).toMatchObject({ reasonCode: 'rate_rule', counters: [] });
  });

  test('a schema violation fails validation, unless another rule denies the call anyway', () => {
    const strict = deny({ id: 'a', when: signals('input.schema_violation') });
    const scans = found('input.schema_violation');
    expect(rule([strict], { scans }).status).toBe('VALIDATION_FAILED');
    expect(rule([strict, deny({ remedy: 'Stop.' })], { scans })).toMatchObject({
      status: 'POLICY_DENIED',
      remedy: 'Stop.',
    });
  });

  test('a stage limits what a rule does', () => {
    expect(rule([deny({ stage: 'shadow' })])).toMatchObject({ verdict: 'allow', shadowed: ['r'], matched: [] });
    expect(rule([deny({ stage: 'warn' })]).verdict).toBe('warn');
    expect(rule([deny({ stage: 'block' })]).verdict).toBe('deny');
    expect(rule([deny({ stage: 'paused' })])).toMatchObject({ verdict: 'allow', shadowed: [] });
  });
});

describe('what an ask needs', () => {
  const risk = 'CONSEQUENTIAL';
  const byRisk = ask({ when: { risk: [risk] } });

  test('only an ask from the risk class can be answered by a grant', () => {
    expect(rule(preset(), { risk }).grantable).toBe(true);
    expect(rule(preset(), { risk, scans: found('input.schema_violation') }).grantable).toBe(true);
    expect(rule(preset(), { risk, scans: found('definition.changed') }).grantable).toBe(false);
    expect(rule(preset(), { risk, scans: [] }).grantable).toBe(false);
    expect(rule(preset(), { risk }, [byRisk]).grantable).toBe(false);
    expect(rule(preset(), { risk, place: at('opaque:1', SHOP) }).grantable).toBe(false);
    expect(rule([{ ...byRisk, passkey: true }], { risk })).toMatchObject({ grantable: false, needsPasskey: true });
  });

  test('the input is a reason only where a rule on the input asks', () => {
    const reason = (...types) => rule(preset(), { risk, scans: found(...types) }).inputIsReason;
    expect([reason(), reason('input.schema_violation'), reason('input.secret')]).toEqual([false, false, true]);
    expect(rule([ask({ when: { arguments: [{ path: '/a', op: 'absent' }] } })]).inputIsReason).toBe(true);
  });
});

describe('classes and managed rules', () => {
  const classed = (risk) => ({ ...preset(), classes: [{ origin: SHOP, tool: 'do_it', risk }] });

  test("the person's class replaces the analyzer's, for that origin only", () => {
    expect(rule(classed('READ'), { risk: 'UNKNOWN' })).toMatchObject({ verdict: 'allow', risk: 'READ' });
    expect(rule(classed('READ'), { risk: 'UNKNOWN', place: at('https://b.example', SHOP) }).verdict).toBe('ask');
    expect(classedRisk(policyOf(classed('CONSEQUENTIAL')), at(SHOP), 'do_it', 'READ')).toBe('CONSEQUENTIAL');
  });

  test('a class does not hide what the arguments raised', () => {
    expect(rule(classed('READ'), { risk: 'CONSEQUENTIAL', definitionRisk: 'WRITE' }).verdict).toBe('ask');
  });

  test("the person's class gets a tool past no managed rule or class", () => {
    const managed = [deny({ when: { risk: ['WRITE'] } })];
    for (const risk of ['READ', 'CONSEQUENTIAL']) {
      expect(rule(classed(risk), { risk: 'WRITE' }, managed).verdict).toBe('deny');
    }
    expect(rule(classed('READ'), {}, { ...classed('CONSEQUENTIAL'), rules: [] }).verdict).toBe('ask');
  });

  test('an invalid managed policy denies all, and leaves tools listed so that the agent learns why', () => {
    const policy = compilePolicy({ own: versioned(preset('observe')), managed: { version: 'v', error: 'Broken.' } });
    expect(evaluate(policy, call())).toMatchObject({ verdict: 'deny', reasonCode: 'managed_policy_invalid' });
    expect(evaluateResult(policy, call()).delivery).toBe('withhold');
    expect(isHidden(policy, call())).toBe(false);
  });
});

describe('queries', () => {
  test.each([
    [{}, true],
    [{ when: signals('definition.instructs_agent') }, true],
    [{ when: { risk: ['WRITE', 'UNKNOWN', 'CONSEQUENTIAL'] } }, true],
    [{ when: { risk: ['CONSEQUENTIAL'] } }, false],
    [{ when: signals('input.secret') }, false],
    [{ when: { arguments: [{ path: '/a', op: 'absent' }] } }, false],
    [{ when: { rate: { calls: 1, seconds: 1 } } }, false],
    [{ stage: 'shadow' }, false],
  ])('a deny with %j hides a tool that writes: %s', (rest, hidden) => {
    const type = 'definition.instructs_agent';
    const scans = [{ ...found(type)[0], covers: [type] }];
    expect(isHidden(policyOf([deny(rest)]), { place: at(SHOP), tool: 't', risk: 'WRITE', scans })).toBe(hidden);
  });

  test("a read is repeatable only at the rule's own origin", () => {
    const policy = policyOf([
      { id: 'r', verdict: 'allow', repeatable: true, scope: { origins: [SHOP], tools: ['t'] } },
    ]);
    expect(isRepeatable(policy, at(SHOP), 't')).toBe(true);
    expect(isRepeatable(policy, at(SHOP), 'u')).toBe(false);
    expect(isRepeatable(policy, at('https://ads.example', SHOP), 't')).toBe(false);
  });

  test('the rules for a place leave out other sites and idle stages', () => {
    const rules = [
      deny({ id: 'here' }),
      deny({ scope: { origins: ['b.example'] } }),
      deny({ id: 's', stage: 'shadow' }),
    ];
    expect(rulesFor(policyOf(rules), at(SHOP)).map(({ rule }) => rule.id)).toEqual(['here']);
  });
});

describe('results', () => {
  const result = (own, scans) => evaluateResult(policyOf(own), call({ scans }));
  const redact = { id: 'r', verdict: 'redact', when: signals('result.secret') };

  test('Balanced delivers a flagged result and Strict withholds it', () => {
    const scans = found('result.secret', 'result.instructs_agent');
    expect(result(preset(), scans).delivery).toBe('deliver');
    expect(result(preset('strict'), scans).delivery).toBe('withhold');
  });

  test('only the findings that a rule names are redacted', () => {
    expect(result([redact], found('result.secret', 'result.hidden_characters'))).toMatchObject({
      delivery: 'redact',
      toRedact: [{ type: 'result.secret' }],
    });
  });

  test('a result that was not scanned is withheld, not passed off as redacted', () => {
    expect(result([redact], []).delivery).toBe('withhold');
  });

  test('a rule in shadow or warning leaves the result alone', () => {
    for (const stage of ['shadow', 'warn']) {
      expect(result([{ ...redact, stage }], found('result.secret')).delivery).toBe('deliver');
    }
  });
});

test.each([
  ['4471', 'unknown'],
  [' TRUE', 'unknown'],
  [12, 'unknown'],
  [4471, 'yes'],
  ['9', 'no'],
])('against a list of mixed types, %j is %s', (account, truth) => {
  const compare = compileComparison({ path: '/account', op: 'one_of', value: ['AB-12', '12', 4471, true] });
  expect(compare({ account })).toBe(truth);
});
