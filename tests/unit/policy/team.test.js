import { describe, expect, test } from 'vitest';
import { withClass } from '../../../src/policy/edits';
import { loosens } from '../../../src/policy/loosens';
import { preset } from '../../../src/policy/presets';
import { rulesetSchema } from '../../../src/policy/ruleset-schema';
import { teamOf } from '../../../src/policy/team-settings';
import { compileClasses } from '../../../src/policy/tool-classes';
import { rule } from './support';

describe('settings', () => {
  const collector = 'https://otel.example';

  test.each([
    ['collector', { collector: 'http://otel.example/hush' }],
    ['collector', { collector_headers: 'Key: hush' }],
    ['collector_headers', { collector, collector_headers: 'hush' }],
    ['device_label', { device_label: ' ' }],
    ['person_label', { person_label: 'hush\nhush' }],
    ['least_retention_days', { least_retention_days: -1 }],
    ['lock_log', { lock_log: 'hush' }],
    ['collector_inputs', { collector, expected_keys: 'collector, collector_inputs' }],
  ])('an invalid %s is named, and its value is not', (key, values) => {
    expect(teamOf(values).error).toContain(`"${key}"`);
    expect(teamOf(values).error).not.toContain('hush');
  });

  test('locks that the browser dropped are at their strictest', () => {
    const team = teamOf({ expected_keys: 'least_retention_days,lock_log require_passkey' });
    expect(team).toMatchObject({ leastDays: 36_500, isLogLocked: true, isPasskeyRequired: true });
  });

  test('a collector gets no inputs or results unless they are chosen', () => {
    expect(teamOf({ collector }).collector).toMatchObject({ inputs: false, results: false });
  });
});

describe('grants under a managed ask', () => {
  const risky = { risk: 'CONSEQUENTIAL' };
  const open = (rules) => ({ ...preset(), allow_grants: true, ...(rules && { rules }) });

  test("they need the admin's leave, which the person cannot give", () => {
    expect(rule(open(), risky, preset()).grantable).toBe(false);
    expect(rule(preset(), risky, open()).grantable).toBe(true);
  });

  test.each([{}, { when: { risk: ['CONSEQUENTIAL'] }, passkey: true }])('they never answer the rule %j', (members) => {
    const ruling = rule(preset(), risky, open([{ id: 'team', verdict: 'ask', ...members }]));
    expect(ruling).toMatchObject({ verdict: 'ask', grantable: false });
  });
});

describe('classes by pattern', () => {
  const classes = [
    { origin: 'shop.example', tool: 'go', risk: 'WRITE' },
    { origin: 'https://*.eu.shop.example', tool: 'go', risk: 'CONSEQUENTIAL' },
    { origin: 'https://docs.eu.shop.example', tool: 'go', risk: 'READ' },
  ];
  const classed = rulesetSchema.parse({ ...preset(), classes });

  test.each([
    ['http://www.shop.example:8080', 'WRITE'],
    ['https://de.eu.shop.example', 'CONSEQUENTIAL'],
    ['https://docs.eu.shop.example', 'READ'],
    ['https://a.docs.eu.shop.example', 'CONSEQUENTIAL'],
    ['https://notshop.example', undefined],
  ])('on %s the class is %s, in any order', (origin, risk) => {
    for (const order of [classes, classes.toReversed()]) expect(compileClasses(order)(origin, 'go')).toBe(risk);
    expect(compileClasses(classes)(origin, 'other')).toBeUndefined();
  });

  test('a managed pattern decides a call', () => {
    const managed = { ...preset(), classes: [{ origin: '*', tool: 'go', risk: 'CONSEQUENTIAL' }] };
    expect(rule([], { tool: 'go', risk: 'READ' }, managed).verdict).toBe('ask');
  });

  test('an address with a path is no pattern', () => {
    const wrong = [{ ...classes[0], origin: 'https://shop.example/cart' }];
    expect(rulesetSchema.safeParse({ ...preset(), classes: wrong }).success).toBe(false);
  });

  test('one site can be handed back to the analyzer, which is a loosening', () => {
    const next = withClass(classed, 'https://shop.example', 'go', null, 'READ');
    expect(compileClasses(next.classes)('https://shop.example', 'go')).toBe('READ');
    expect(loosens(classed, next)).toBe(true);
  });
});
