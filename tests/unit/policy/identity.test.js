import { describe, expect, test } from 'vitest';
import { diffRulesets, kindOf } from '../../../src/policy/diff';
import { withPreset, withRule } from '../../../src/policy/edits';
import { Lineage } from '../../../src/policy/identity';
import { merged } from '../../../src/policy/merge';
import { resumed } from '../../../src/policy/pause';
import { preset } from '../../../src/policy/presets';
import { versioned } from '../../../src/policy/ruleset';
import { ruleset, SHOP } from './support';

const denying = (tool, rest) => ({ id: 'deny-1', scope: { tools: [tool] }, verdict: 'deny', ...rest });
const above = (value) => ({ when: { arguments: [{ path: '/amount', op: 'greater_than', value }] } });
const [mine, theirs] = [ruleset([denying('refund')]), ruleset([denying('wipe')])];

describe('adding a file', () => {
  test('keeps both rules of one id, and mine under its own', () => {
    expect(merged(mine, theirs).ruleset.rules).toEqual([
      mine.rules[0],
      { ...theirs.rules[0], id: expect.stringMatching(/^deny-1-\w+$/) },
    ]);
  });

  test('a second time adds nothing, even after its rule was edited or paused', () => {
    const once = merged(mine, theirs).ruleset;
    for (const change of [{}, { stage: 'paused' }, { verdict: 'ask' }]) {
      const held = withRule(once, { ...once.rules[1], ...change });
      expect(merged(held, theirs).ruleset).toEqual(held);
    }
  });

  test('adds no rule that I have under another id, and none of a milder preset', () => {
    expect(merged(mine, ruleset([denying('refund', { id: 'other' })])).ruleset).toEqual(mine);
    expect(merged(preset(), preset('observe')).ruleset).toEqual(preset());
  });

  test('leaves my class, and says which of its own it left out', () => {
    const classed = (risk) => ruleset([], { classes: [{ origin: SHOP, tool: 'pay', risk }] });
    const [strict, lax] = [classed('CONSEQUENTIAL'), classed('READ')];
    expect(merged(strict, lax)).toMatchObject({ ruleset: strict, setAside: lax.classes });
  });
});

describe('a rule is followed through the history', () => {
  /** The identity that `deny-1` has in each version. */
  function identities(...steps) {
    const lineage = new Lineage();
    return steps.map(([cause, ...rules]) => {
      lineage.add(versioned(ruleset(rules)), cause);
      return lineage.present().get('deny-1');
    });
  }

  test('an edit keeps it, whatever changes', () => {
    expect(identities(['edit', denying('a')], ['edit', denying('b', { verdict: 'ask' })])).toEqual([1, 1]);
  });

  test('an id that the first release gave again is another rule, and a restored rule is itself', () => {
    const steps = [['edit', denying('a')], ['edit'], ['edit', denying('b')], ['rollback', denying('a')]];
    expect(identities(...steps)).toEqual([1, undefined, 2, 1]);
  });

  test("a file's new limit is the same rule, and its namesake about another tool is not", () => {
    const steps = [above(100), above(50)].map((limit) => ['import', denying('a', limit)]);
    expect(identities(...steps, ['import', denying('b', above(50))])).toEqual([1, 1, 2]);
    expect(diffRulesets(mine, theirs, 'import').map(kindOf)).toEqual(['removed', 'added']);
  });

  test("a preset's rule that was changed is itself under its new id", () => {
    const changed = withRule(preset(), { ...preset().rules[0], verdict: 'deny' });
    const [lineage, next] = [new Lineage(), withPreset(changed, 'strict')];
    lineage.add(versioned(changed), 'edit');
    const identity = lineage.present().get('risky-call');
    lineage.add(versioned(next), 'preset');
    expect(lineage.present().get(next.rules.at(-1).id)).toBe(identity);
    expect(lineage.present().get('risky-call')).not.toBe(identity);
  });
});

test('of the rules that the first release paused, my own resumes in force and a learned one on trial', () => {
  const stages = ['deny-1', 'learned-ab'].map((id) => resumed({ id, verdict: 'deny', stage: 'paused' }).stage);
  expect(stages).toEqual([undefined, 'shadow']);
});
