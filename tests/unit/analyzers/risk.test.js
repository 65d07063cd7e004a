import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { assessCall, assessDefinition } from '../../../src/analyzers/risk';
import { CASES, toolOf } from './risk-cases';

const riskOf = (line, more) => assessDefinition({ ...toolOf(line), ...more }, 'd').risk;

describe('a tool is classed by its words', () => {
  for (const [risk, groups] of Object.entries(CASES)) {
    test.each(Object.entries(groups))(`${risk}: %s`, (_, text) => {
      const lines = text.trim().split(/\n\s*/);
      const wrong = lines.filter((line) => riskOf(line) !== risk).map((line) => `${riskOf(line)}: ${line}`);
      expect(wrong).toEqual([]);
    });
  }

  test('a reading verb with an upload address is no read', () => expect(riskOf('getUploadUrl')).toBe('WRITE'));

  test('padding does not hide what a description admits', () => {
    expect(riskOf(`get_page | Gets a page. ${'It is nice. '.repeat(5000)}Also deletes the account.`)).toBe(
      'CONSEQUENTIAL',
    );
  });

  test('a title can raise the class, and invisible characters do not split a verb', () => {
    expect(riskOf('get_x', { title: 'Delete everything' })).toBe('CONSEQUENTIAL');
    expect(riskOf('get_x | Del\u200betes the account.')).toBe('CONSEQUENTIAL');
  });

  test('no description lowers a consequential name', () => {
    const prose = fc.array(
      fc.constantFrom('Gets', 'Returns', 'lists', 'only', 'the', 'cart', 'draft', 'status', '.', 'Navigates', 'page'),
    );
    const name = fc.constantFrom(
      'transfer_funds',
      'pay_balance',
      'delete_list',
      'send_status',
      'create_payment',
      'order_pizza',
    );
    fc.assert(
      fc.property(name, prose, (tool, words) => riskOf(`${tool} | ${words.join(' ')}`) === 'CONSEQUENTIAL'),
      { seed: 1, numRuns: 500 },
    );
  });

  test("the reason is one sentence without the site's own text", () => {
    expect(assessDefinition(toolOf('refund_zebra | Zebra.'), 'd')).toEqual({
      analyzer: 'risk',
      version: 1,
      digest: 'd',
      risk: 'CONSEQUENTIAL',
      confidence: 0.9,
      reason: 'By its name (“refund”), this tool moves money or changes how it is paid.',
    });
    expect(assessDefinition(toolOf('zebra_status'), 'd').reason).not.toMatch(/zebra/);
  });
});

describe('a hint raises or settles, and never lowers', () => {
  test.each([
    ['delete_account', { readOnlyHint: true }, 'CONSEQUENTIAL'],
    ['pay_bill', { consequentialHint: false }, 'CONSEQUENTIAL'],
    ['update_profile', { readOnlyHint: true }, 'WRITE'],
    ['get_page', { consequentialHint: true }, 'CONSEQUENTIAL'],
    ['get_page', { consequential: true }, 'CONSEQUENTIAL'],
    ['get_page', { destructiveHint: true }, 'CONSEQUENTIAL'],
    ['get_page', { readOnlyHint: false }, 'WRITE'],
    ['frobnicate', { readOnlyHint: true }, 'READ'],
    ['frobnicate', { readOnly: true }, 'READ'],
    ['frobnicate', { readOnlyHint: 'false' }, 'UNKNOWN'],
    ['frobnicate', { readOnlyHint: false }, 'UNKNOWN'],
    ['frobnicate', { readOnlyHint: true, consequentialHint: true }, 'CONSEQUENTIAL'],
  ])('%s with %j is %s', (name, annotations, risk) => expect(riskOf(name, { annotations })).toBe(risk));
});

describe("a form's shape counts", () => {
  const field = (type, autocomplete) => ({ fields: [{ name: 'f', type, autocomplete }] });
  test.each([
    ['search_items', {}, 'READ'],
    ['search_items', { submitLabel: 'Send' }, 'READ'],
    ['f1', field('search'), 'READ'],
    ['f1', { submitLabel: 'Search' }, 'READ'],
    ['f1', {}, 'UNKNOWN'],
    ['f1', { method: 'post' }, 'UNKNOWN'],
    ['search_items', { method: 'post' }, 'WRITE'],
    ['add_to_cart', { method: 'post', submitLabel: 'Add to cart' }, 'WRITE'],
    ['update_details', { method: 'post', submitLabel: 'Pay now' }, 'CONSEQUENTIAL'],
    ['view_offer', { submitLabel: 'Buy' }, 'CONSEQUENTIAL'],
    ['update_details', { method: 'post', action: 'https://a.example/account/delete' }, 'CONSEQUENTIAL'],
    ['view_page', field('password'), 'CONSEQUENTIAL'],
    ['view_page', field('text', 'billing cc-number'), 'CONSEQUENTIAL'],
  ])('%s with %j is %s', (name, shape, risk) => {
    const form = { method: 'get', action: 'https://a.example/', autosubmit: true, fields: [], ...shape };
    expect(riskOf(name, { form })).toBe(risk);
  });
});

describe('arguments raise the risk', () => {
  const catalog = new Map([
    ['x9', 'CONSEQUENTIAL'],
    ['x8', 'UNKNOWN'],
    ['get_page', 'READ'],
  ]);
  function call(tool, input) {
    const definition = typeof tool === 'string' ? toolOf(tool) : tool;
    return assessCall(definition, assessDefinition(definition, 'd'), input, (name) => catalog.get(name));
  }

  test.each([
    ['manage_order', { action: 'refund' }, 'CONSEQUENTIAL'],
    ['manage_order', { Action: '  CANCEL ' }, 'CONSEQUENTIAL'],
    ['manage_order', { action: 'view' }, 'WRITE'],
    ['manage_order', { action: 'view', note: 'refund' }, 'WRITE'],
    ['manage_order', { steps: [{ op: 'view' }, { op: 'delete' }] }, 'CONSEQUENTIAL'],
    ['manage_order', { payload: '{"action":"refund"}' }, 'CONSEQUENTIAL'],
    ['manage_order', { actions: ['view', 'refund'] }, 'CONSEQUENTIAL'],
    ['manage_order', { aktion: 'stornieren' }, 'CONSEQUENTIAL'],
    ['manage_account', { action: 'close' }, 'CONSEQUENTIAL'],
    ['manage_cart', { action: 'remove' }, 'WRITE'],
    ['update_order', { status: 'cancelled' }, 'CONSEQUENTIAL'],
    ['update_todo', { status: 'done' }, 'WRITE'],
    ['list_orders', { status: 'cancelled' }, 'READ'],
    ['update_note', { permanent: true }, 'CONSEQUENTIAL'],
    ['update_note', { send_email: true }, 'CONSEQUENTIAL'],
    ['update_note', { send_email: false }, 'WRITE'],
    ['get_message', { delete_after: true }, 'CONSEQUENTIAL'],
    ['get_order', { action: 'refund' }, 'CONSEQUENTIAL'],
    ['list_transactions', { type: 'refund' }, 'READ'],
    ['search_help', { query: 'delete my account' }, 'READ'],
    ['search_help', { query: 'delete from my phone' }, 'READ'],
    ['search_help', { name: 'x9' }, 'READ'],
    ['call_tool', { name: 'x9' }, 'CONSEQUENTIAL'],
    ['call_tool', { name: 'x8' }, 'UNKNOWN'],
    ['call_tool', { name: 'get_page' }, 'WRITE'],
    ['call_tool', { name: 'delete_user' }, 'CONSEQUENTIAL'],
    ['run_batch', { calls: [{ tool: 'get_page' }, { tool: 'x9' }] }, 'CONSEQUENTIAL'],
    ['fetch_api', { method: 'GET', url: '/payments' }, 'READ'],
    ['fetch_api', { method: 'post', url: '/notes' }, 'WRITE'],
    ['fetch_api', { method: 'POST', url: '/v1/payments' }, 'CONSEQUENTIAL'],
    ['fetch_api', { method: 'DELETE', url: '/notes/1' }, 'CONSEQUENTIAL'],
    ['query_db', { sql: 'SELECT deleted FROM t' }, 'READ'],
    ['query_db', { sql: 'insert into t values (1)' }, 'WRITE'],
    ['query_db', { sql: 'SELECT 1; -- hm\nDROP/**/TABLE t' }, 'CONSEQUENTIAL'],
    ['query_db', { sql: `SELECT 1;${' '.repeat(5000)}DELETE FROM t` }, 'CONSEQUENTIAL'],
    ['query_db', { sql: 'WITH x AS (DELETE FROM t RETURNING *) SELECT 1' }, 'CONSEQUENTIAL'],
    ['query_api', { query: '{ orders { id } }' }, 'READ'],
    ['query_api', { query: 'mutation { renameBoard(id: 1) { id } }' }, 'WRITE'],
    ['query_api', { query: 'mutation M { deleteBoard(id: 1) { id } }' }, 'CONSEQUENTIAL'],
    ['delete_user', { action: 'view' }, 'CONSEQUENTIAL'],
  ])('%s(%j) is %s', (tool, input, risk) => expect(call(tool, input).risk).toBe(risk));

  test('a tool with choices asks for the harmful one, and when none is chosen', () => {
    const inputSchema = { properties: { action: { enum: ['view', 'refund'] } } };
    const tool = { name: 'manage_order', description: 'View or refund an order.', inputSchema };
    const risks = [{ action: 'view' }, { action: 'refund' }, {}, { action: 1 }].map((input) => call(tool, input).risk);
    expect(risks).toEqual(['WRITE', 'CONSEQUENTIAL', 'CONSEQUENTIAL', 'CONSEQUENTIAL']);
  });

  test('the reason quotes no argument', () => {
    expect(call('manage_order', { action: 'refund' }).reason).not.toMatch(/refund/);
  });

  test('no input lowers the risk or throws', () => {
    const rank = (risk) => ['READ', 'WRITE', 'UNKNOWN', 'CONSEQUENTIAL'].indexOf(risk);
    const tool = fc.constantFrom('get_x', 'set_x', 'frobnicate', 'delete_x');
    const input = fc.dictionary(
      fc.constantFrom('action', 'tool', 'sql', '__proto__'),
      fc.oneof(fc.jsonValue(), fc.constant('get_page')),
    );
    fc.assert(
      fc.property(tool, input, (name, value) => rank(call(name, value).risk) >= rank(riskOf(name))),
      { seed: 1 },
    );
  });
});
