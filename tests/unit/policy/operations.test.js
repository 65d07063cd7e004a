import { describe, expect, test } from 'vitest';
import { evaluate } from '../../../src/policy/evaluate';
import { evaluateResult } from '../../../src/policy/evaluate-result';
import { isHidden } from '../../../src/policy/queries';
import { factsFor, INVOKE, tool } from './dispatch';
import { at, found, policyOf, ruleset, SHOP } from './support';

const RISKY = { id: 'risky', when: { risk: ['CONSEQUENTIAL', 'UNKNOWN'] }, verdict: 'ask' };
const deny = (name, when) => ({ id: 'no', scope: { tools: [name] }, when, verdict: 'deny' });
const classed = (name, risk, rules = [RISKY]) => ruleset(rules, { classes: [{ origin: SHOP, tool: name, risk }] });
const judge = (own, called, input, managed) => evaluate(policyOf(own, managed), factsFor(called, input));
const verdictOf = (...args) => judge(...args).verdict;
const FEE = 'applyNoShowFee';

describe('a rule on an operation', () => {
  test.each([
    ['invoke', { name: FEE, args: {} }],
    ['invoke', { name: FEE }],
    ['invoke', { name: ` APPLY\u200bNoShowFee ` }],
    ['invoke', { name: 'apply_no_show_fee' }],
    ['invoke', { name: `billing.${FEE}` }],
    ['invoke', { name: `${FEE}@2` }],
    ['invoke', { name: 'apply_no_show_fee_v2' }],
    ['run_workflow', { workflow: FEE, inputs: {} }],
    ['trigger_event', { event: FEE, data: {} }],
    ['invoke', { name: [FEE] }],
    ['invoke', { name: FEE, tool: 'getReservation', args: {} }],
    ['invoke', { name: 'invoke', args: { name: 'invoke', args: { name: FEE } } }],
    ['invoke', { name: 'invoke', args: JSON.stringify({ name: FEE }) }],
    ['crm_call_tool', { toolName: FEE, input: '{}' }],
    ['execute', { operationId: FEE, id: 7 }],
    ['rpc', { jsonrpc: '2.0', method: FEE, params: [7] }],
    ['dispatch', { type: FEE, payload: {} }],
    ['dispatch', { what: FEE }],
    ['dispatch', { [FEE]: { id: 7 } }],
    ['batch', { calls: [{ name: 'getReservation' }, { name: FEE }] }],
    ['batch', { tool_calls: [{ type: 'function', function: { name: FEE, arguments: '{}' } }] }],
    ['batch', { calls: JSON.stringify([{ tool: FEE }]) }],
    ['batch', { steps: ['getReservation', FEE] }],
    ['batch', { steps: [[FEE, { id: 7 }]] }],
    ['batch', { steps: [{ [FEE]: { id: 7 } }] }],
    ['reservations', { action: FEE, id: 7 }],
    ['hotel', { name: FEE, arguments: {} }],
  ])('holds through %s(%j)', (name, input) => {
    expect(judge([], name, input, [deny(FEE)])).toMatchObject({ verdict: 'deny', ruleId: 'no' });
  });

  test('holds for one that the page has not registered', () => {
    expect(verdictOf([deny('anonymize_*')], 'invoke', { name: 'anonymize_customer' })).toBe('deny');
    expect(verdictOf([deny('anonymize_*')], 'customers', { action: 'anonymize_customer' })).toBe('deny');
  });

  test.each([
    ['invoke', { name: 'getReservation', args: { name: FEE } }],
    ['invoke', { name: 'getReservation', args: { note: FEE } }],
    ['get_tool_schema', { tool: FEE }],
    ['search_help', { name: FEE }],
    ['add_note', { text: FEE }],
  ])('does not hold where %s(%j) only mentions it', (name, input) => {
    expect(verdictOf([deny(FEE)], name, input)).toBe('allow');
  });

  test('compares its own arguments, with its own defaults', () => {
    const large = [deny('refundPayment', { arguments: [{ path: '/amount', op: 'greater_than', value: 100 }] })];
    const verdicts = [{ amount: 5 }, { amount: 500 }, '{"amount":500}', {}, [500], 'broken'].map((args) =>
      verdictOf(large, 'invoke', { name: 'refundPayment', args }),
    );
    expect(verdicts).toEqual(['allow', 'deny', 'deny', 'deny', 'ask', 'ask']);
    expect(verdictOf(large, 'invoke', { name: 'refundPayment', amount: 500 })).toBe('deny');
    expect(verdictOf(large, 'invoke', { name: 'refundPayment', args: { amount: 5 }, params: { amount: 500 } })).toBe(
      'ask',
    );
  });

  test('sees its own amounts in a batch, and no others', () => {
    const large = [deny('refundPayment', { signals: [{ type: 'input.amount', amount_above: 100 }] })];
    const dear = Array.from({ length: 40 }, () => ({ name: 'addNote', args: { price: 9000 } }));
    const withRefund = (amount) => ({ calls: [...dear, { name: 'refundPayment', args: { amount } }] });
    expect([5, 500].map((amount) => verdictOf(large, 'batch', withRefund(amount)))).toEqual(['allow', 'deny']);
  });

  test('counts each of a batch towards its rate, and a wrapper not at all', () => {
    const calls = (count) => ({ calls: Array(count).fill({ name: 'addNote' }) });
    const limit = { rate: { calls: 3, seconds: 60 } };
    for (const rule of [deny('addNote', limit), { id: 'all', when: limit, verdict: 'deny' }]) {
      expect(judge([rule], 'batch', calls(3)).counters).toHaveLength(3);
      expect(verdictOf([rule], 'batch', calls(4))).toBe('deny');
    }
  });

  test('withholds its result', () => {
    const facts = { ...factsFor('invoke', { name: 'getReservation' }), scans: found() };
    const withheld = (name) => evaluateResult(policyOf([{ ...deny(name), verdict: 'withhold' }]), facts).delivery;
    expect([withheld('getReservation'), withheld(FEE)]).toEqual(['withhold', 'deliver']);
  });
});

describe("a rule on the wrapper's own name", () => {
  test('still holds, on its input and on the risk of what it runs', () => {
    const input = { name: 'cancelReservation' };
    const conditions = [
      undefined,
      { risk: ['CONSEQUENTIAL'] },
      { arguments: [{ path: '/name', op: 'matches', value: 'cancel*' }] },
    ];
    for (const when of conditions) expect(verdictOf([deny('invoke', when)], 'invoke', input)).toBe('deny');
  });

  test('admits or excepts no operation by itself', () => {
    const listing = (...tools) => ruleset([], { mode: 'allowlist', allowlist: [{ origins: [SHOP], tools }] });
    const verdicts = [['invoke'], [FEE], ['invoke', FEE]].map((tools) =>
      verdictOf(listing(...tools), 'invoke', { name: FEE }),
    );
    expect(verdicts).toEqual(['deny', 'deny', 'allow']);
    expect(verdictOf([{ ...RISKY, scope: { except_tools: ['invoke'] } }], 'invoke', { name: FEE })).toBe('ask');
  });

  test('hides it, which a rule on its risk alone does not', () => {
    const facts = { place: at(SHOP), tool: 'invoke', risk: 'CONSEQUENTIAL', scans: found() };
    const hides = (rule) => isHidden(policyOf([rule]), facts);
    expect([deny('invoke'), { ...RISKY, verdict: 'deny' }].map(hides)).toEqual([true, false]);
  });

  test('is not undone by a mere choice', () => {
    const others = { id: 'others', scope: { tools: ['*'], except_tools: ['manage_cart'] }, verdict: 'deny' };
    const listed = ruleset([others], { mode: 'allowlist', allowlist: [{ origins: [SHOP], tools: ['manage_cart'] }] });
    expect(verdictOf(listed, 'manage_cart', { action: 'add_item' })).toBe('allow');
  });
});

describe('the risk of a call through a dispatcher', () => {
  const riskOf = (called, input) => judge([], called, input).risk;

  test.each([
    [{ name: 'getReservation', args: { status: 'cancelled' } }, 'READ'],
    [{ name: 'addNote', args: {} }, 'WRITE'],
    [{ name: 'addNote', args: { send: true } }, 'CONSEQUENTIAL'],
    [{ name: 'cancelReservation' }, 'CONSEQUENTIAL'],
    [{ name: 'invoke', args: { name: 'getReservation' } }, 'READ'],
    [{ name: 'list_rooms' }, 'READ'],
    [{ name: 'list_doubtfully' }, 'UNKNOWN'],
    [{ name: 'frobnicate' }, 'UNKNOWN'],
    [{ name: 'anonymize_customer' }, 'CONSEQUENTIAL'],
    [{ name: 7 }, 'UNKNOWN'],
    [{ name: 'getReservation()' }, 'UNKNOWN'],
  ])('is that of the operation: %j is %s', (input, risk) => expect(riskOf('invoke', input)).toBe(risk));

  test.each([
    ['is named for more than dispatching', { ...INVOKE, name: 'pay_and_invoke' }, {}],
    ['is marked consequential', { ...INVOKE, annotations: { consequentialHint: true } }, {}],
    ['does not ask for a name', tool('run', { pipeline: {} }), {}],
    ['is given something else to act on', INVOKE, { code: 'wipe()' }],
  ])('is never below that of a tool that %s', (_, definition, more) => {
    const facts = factsFor(definition, { name: 'getReservation', args: {}, ...more }, 'CONSEQUENTIAL');
    expect(evaluate(policyOf([]), facts).risk).toBe('CONSEQUENTIAL');
  });

  test('is in doubt where an operation cannot be made out', () => {
    const deep = (depth) => (depth ? { name: 'invoke', args: deep(depth - 1) } : { name: 'getReservation' });
    const reads = Array(1200).fill({ name: 'getReservation' });
    for (const [called, input] of [
      ['invoke', deep(12)],
      ['batch', { calls: reads }],
      ['invoke', { name: Array(9).fill('getReservation'), args: { text: 'x'.repeat(900_000) } }],
      ['batch', { calls: [reads[0], { verb: 1, noun: 2 }] }],
    ]) {
      expect(judge([RISKY], called, input)).toMatchObject({ verdict: 'ask', risk: 'UNKNOWN', grantable: false });
    }
  });

  test('is in doubt under a rule that names tools, too', () => {
    expect(judge([], 'invoke', { name: 7 }, [deny(FEE)])).toMatchObject({
      verdict: 'ask',
      reasonCode: 'indeterminate',
    });
  });
});

describe('a class', () => {
  test('follows the operation', () => {
    expect(verdictOf(classed('cancelReservation', 'WRITE'), 'invoke', { name: 'cancelReservation' })).toBe('allow');
    expect(verdictOf(classed('addNote', 'CONSEQUENTIAL'), 'invoke', { name: 'addNote' })).toBe('ask');
    expect(verdictOf(classed('frobnicate', 'READ'), 'invoke', { name: 'frobnicate' })).toBe('allow');
  });

  test('of the wrapper raises, and never lowers', () => {
    expect(verdictOf(classed('invoke', 'CONSEQUENTIAL'), 'invoke', { name: 'getReservation' })).toBe('ask');
    expect(verdictOf(classed('invoke', 'READ'), 'invoke', { name: 'cancelReservation' })).toBe('ask');
  });

  test.each(['invoke', 'cancelReservation'])('that the person gives %s does not weaken a managed rule', (name) => {
    const ruling = judge(classed(name, 'READ'), 'invoke', { name: 'cancelReservation' }, [
      { ...RISKY, verdict: 'deny' },
    ]);
    expect(ruling.verdict).toBe('deny');
  });

  test('that the person gives an operation does not weaken a managed rule on the wrapper', () => {
    const managed = [deny('invoke', { risk: ['CONSEQUENTIAL'] })];
    expect(verdictOf(classed('cancelReservation', 'READ'), 'invoke', { name: 'cancelReservation' }, managed)).toBe(
      'deny',
    );
  });

  test.each(['WRITE', 'UNKNOWN', 'CONSEQUENTIAL'])('is raised by the arguments of a tool found %s', (risk) => {
    const verdict = (action) =>
      evaluate(policyOf(classed('manage_order', 'READ')), factsFor('manage_order', { action }, risk)).verdict;
    expect([verdict('view'), verdict('refund')]).toEqual(['allow', 'ask']);
  });
});

describe('a rule against amounts over 100', () => {
  const LARGE = [{ id: 'large', when: { signals: [{ type: 'input.amount', amount_above: 100 }] }, verdict: 'deny' }];

  test.each([
    [{ amount: '50 usd' }, 'allow'],
    [{ amount: '500 usd' }, 'deny'],
    [{ amount: 'five hundred' }, 'ask'],
    [{ amount: 'five hundred', fee: 500 }, 'deny'],
    [{}, 'deny'],
  ])('gives %j the verdict %s', (input, verdict) => expect(verdictOf(LARGE, 'refundPayment', input)).toBe(verdict));

  test("a site's default does not stand in for an argument that a rule wants given", () => {
    expect(
      verdictOf([deny('refundPayment', { arguments: [{ path: '/amount', op: 'absent' }] })], 'refundPayment', {}),
    ).toBe('deny');
  });
});
