import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keepScans } from '../../../src/log/format/kept';
import { PRESET_IDS, preset } from '../../../src/policy/presets';
import { versioned } from '../../../src/policy/ruleset';
import { RISKS } from '../../../src/protocol/tool';
import { grantJudge } from '../../../src/review/grant-judge';
import { ruleJudge } from '../../../src/review/rule-judge';
import { rulesetJudge } from '../../../src/review/ruleset-judge';
import { Survey } from '../../../src/review/survey';
import {
  answerTo,
  balancedWith,
  denyAbove,
  eventsOf,
  labelled,
  payments,
  policyOf,
  replayed,
  rulesetOf,
  SHOP,
} from './support';

const ofRule = (rule, calls) => replayed(ruleJudge(policyOf(), rule), eventsOf(calls));
const ofRuleset = (ruleset, calls, managed) =>
  replayed(
    rulesetJudge(ruleset, () => managed),
    eventsOf(calls),
  );
const onArgument = (path, op, value) => ({
  id: 'argument',
  when: { arguments: [{ path, op, value }] },
  verdict: 'deny',
});
const NOT_KEPT = { input: { digest: 'd', bytes: 9 } };
const SECRET = { type: 'input.secret', confidence: 1 };

test('a rule is scored on the labelled calls in its scope', () => {
  const result = ofRule(denyAbove(100), [
    ...payments('rejected', 500, 600, 700, 50),
    ...payments('approved', 10, 20, 900),
    ...payments('expired', 800),
    { tool: 'refund', input: { amount: 999 }, answers: 'rejected' },
  ]);
  expect(result.figures).toEqual({
    ...{ truePositives: 3, falsePositives: 1, falseNegatives: 1, trueNegatives: 2 },
    ...{ labelled: 7, precision: 0.75, recall: 0.75 },
  });
  expect(result).toMatchObject({ calls: 8, changed: 5, prompts: { saved: 5, added: 0 } });
  expect(result.changes.map(({ label }) => label)).toEqual([undefined, 'wanted', 'unwanted', 'unwanted', 'unwanted']);
});

test('the last answer to a call counts, however late it comes', () => {
  const events = eventsOf([...payments('approved', 500), ...payments([], ...Array(1100).fill(1))]);
  events.push({ ...answerTo(1, 'regretted'), seq: 9000 }, { ...answerTo(8000, 'fine'), seq: 9001 });
  const { figures } = replayed(ruleJudge(policyOf(), denyAbove(100)), events);
  expect(figures).toMatchObject({ labelled: 1, truePositives: 1, falsePositives: 0 });
});

test('a log replayed under the rules that wrote it changes nothing', () => {
  const call = fc.record({
    risk: fc.constantFrom(...RISKS),
    input: fc.record({ amount: fc.oneof(fc.nat(300), fc.constant('12')) }),
    signals: fc.subarray([SECRET, { type: 'input.iban', confidence: 1 }]),
  });
  const holds = (id, calls) => {
    const ruleset = rulesetOf(...preset(id).rules, onArgument('/amount', 'greater_than', 200));
    const result = replayed(
      rulesetJudge(ruleset, () => undefined),
      eventsOf(calls, policyOf(ruleset)),
    );
    expect(result).toMatchObject({ calls: calls.length, changed: 0 });
  };
  fc.assert(fc.property(fc.constantFrom(...PRESET_IDS), fc.array(call), holds), { seed: 7, numRuns: 50 });
});

test('a ruleset saves and adds prompts', () => {
  const calls = [{ risk: 'WRITE' }, { risk: 'WRITE' }, { risk: 'READ' }, {}];
  expect(ofRuleset(preset('strict'), calls).prompts).toEqual({ saved: 0, added: 2 });
  expect(ofRuleset(preset('observe'), calls).prompts).toEqual({ saved: 1, added: 0 });
});

test('a managed policy still holds under a replayed ruleset', () => {
  expect(ofRuleset(preset('observe'), [{}], versioned(preset())).changed).toBe(0);
});

test('a call whose input was not kept is counted apart only where the input would matter', () => {
  const calls = [{ input: { amount: 500 }, answers: 'rejected', logged: NOT_KEPT }];
  const byArgument = onArgument('/amount', 'greater_than', 100);
  const apart = { calls: 1, changed: 0, unjudged: { not_kept: 1, redacted: 0 }, figures: { labelled: 0 } };
  expect(ofRule(byArgument, calls)).toMatchObject(apart);
  expect(ofRuleset(balancedWith(byArgument), calls)).toMatchObject(apart);
  expect(ofRule(denyAbove(100), calls).figures.truePositives).toBe(1);
  expect(ofRuleset(balancedWith(byArgument, denyAbove(100)), calls).changed).toBe(1);
  expect(ofRuleset(balancedWith({ ...byArgument, verdict: 'warn' }), calls).unjudged.not_kept).toBe(0);
});

test('a redacted argument cannot be judged, and the others of that call can', () => {
  const input = { digest: 'd', bytes: 9, redacted: true, value: { note: 'key [redacted]', count: 5 } };
  const calls = [{ logged: { input } }];
  expect(ofRule(onArgument('/note', 'contains', 'sk_live'), calls).unjudged.redacted).toBe(1);
  expect(ofRule(onArgument('/count', 'at_least', 5), calls)).toMatchObject({ changed: 1, unjudged: { redacted: 0 } });
});

test('rates are rebuilt from the times of events, and a denied call counts for nothing', () => {
  const rule = { id: 'rate', when: { rate: { calls: 2, seconds: 60 } }, verdict: 'deny' };
  const calls = [0, 10, 20, 59, 61, 62, 200].map((second) => ({ risk: 'READ', second }));
  for (const result of [ofRule(rule, calls), ofRuleset(rulesetOf(rule), calls)]) {
    expect(result.changes.map(({ seq }) => seq)).toEqual([6, 4, 3]);
  }
});

test("Hatchway's own reads, and calls that a limit settled, are left out", () => {
  const calls = [{ logged: { via: 'recheck' } }, { logged: { decided_by: { by: 'hatchway' }, action: 'refuse' } }];
  expect(ofRuleset(preset('observe'), calls).calls).toBe(0);
});

test('a grant that answered a call answers it again, unless the new rule is one that no grant answers', () => {
  const calls = [{ input: { amount: 500 }, logged: { action: 'run', decided_by: { by: 'grant', id: 'g' } } }];
  expect(ofRuleset(preset(), calls).changed).toBe(0);
  expect(ofRuleset(balancedWith({ ...denyAbove(100), verdict: 'ask' }), calls).prompts.added).toBe(1);
});

test('a call that ran during a pause would run again, and is still scored', () => {
  const calls = [
    { input: { amount: 500 }, answers: 'regretted', logged: { action: 'run', decided_by: { by: 'pause' } } },
  ];
  for (const result of [ofRule(denyAbove(100), calls), ofRuleset(balancedWith(denyAbove(100)), calls)]) {
    expect(result).toMatchObject({ changed: 0, figures: { truePositives: 1 } });
  }
});

test('a class does not hide a risk that the arguments raised', () => {
  const ruleset = { ...preset(), classes: [{ origin: SHOP, tool: 'pay', risk: 'READ' }] };
  expect(ofRuleset(ruleset, [{}, { logged: { definition_risk: 'WRITE' } }]).changes.map(({ seq }) => seq)).toEqual([1]);
});

test('every change is counted, and the newest hundred are listed', () => {
  const { changed, changes } = ofRule(denyAbove(0), payments([], ...Array(450).fill(1)));
  expect([changed, changes.length, changes[0].seq, changes[99].seq]).toEqual([450, 100, 450, 351]);
});

test('a grant saves the prompts within its terms, and none that a signal raised', () => {
  const terms = { minutes: 1, amount: { path: '/amount', each: 50 } };
  const grant = { origin: SHOP, topOrigin: SHOP, tool: 'pay', terms };
  const events = eventsOf([
    ...payments('approved', 10, 50, 51),
    ...payments('rejected', 20, 900),
    { input: { amount: 5 }, signals: [SECRET] },
    { input: { amount: 5 }, logged: NOT_KEPT },
  ]);
  expect(replayed(grantJudge(policyOf(), grant), events)).toMatchObject({
    prompts: { saved: 3, added: 0 },
    unjudged: { not_kept: 1 },
    figures: { truePositives: 2, falsePositives: 1, falseNegatives: 1, trueNegatives: 1 },
  });
});

test('a rule counts as fired in force, in shadow and on a result', () => {
  const policy = policyOf(balancedWith({ ...denyAbove(100), stage: 'shadow' }));
  const survey = new Survey();
  survey.add(eventsOf([...payments([], 5, 500), { logged: { via: 'recheck' } }], policy));
  survey.add([{ kind: 'outcome', matched: ['hide'] }]);
  const counts = Object.fromEntries(
    [...survey.firings.values()].flatMap((firings) => [...firings]).map(([id, { count }]) => [id, count]),
  );
  expect(counts).toEqual({ 'risky-call': 2, large: 1, hide: 1 });
});

const harmlessStep = (answers) => ({ tool: 'get_order', risk: 'READ', answers, logged: { action: 'ask' } });

test('the answer to a plan labels only the steps that asked, and its replay changes nothing', () => {
  const plans = ['rejected', 'approved'].flatMap((answer) => [harmlessStep(answer), ...payments(answer, 5)]);
  expect(ofRuleset(preset(), plans)).toMatchObject({ calls: 4, changed: 0, figures: { labelled: 2, recall: 1 } });
  expect(labelled(plans).map(({ decision }) => decision.tool)).toEqual(['pay', 'pay']);
});

test("a plan's harmless step can still be labelled by hand", () => {
  expect(labelled([harmlessStep(['approved', 'regretted'])])).toMatchObject([{ label: 'unwanted' }]);
});

test('an input kept as a digest leaves no amount, and rules about amounts cannot judge it', () => {
  const [whole] = eventsOf(payments([], 4321));
  const events = [{ ...whole, ...NOT_KEPT, receipts: keepScans(whole.receipts, NOT_KEPT.input) }];
  expect(JSON.stringify(events)).not.toContain('4321');
  expect(keepScans(whole.receipts, whole.input)).toEqual(whole.receipts);
  const rule = denyAbove(9000);
  for (const judge of [ruleJudge(policyOf(), rule), rulesetJudge(balancedWith(rule), () => undefined)]) {
    expect(replayed(judge, events)).toMatchObject({ changed: 0, unjudged: { not_kept: 1 } });
  }
});
