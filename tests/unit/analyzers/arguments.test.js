import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assessPart, readCall } from '../../../src/analyzers/call';

/** The class of the definition is given, so that these tests hold whatever the model makes of a name. */
function assess(tool, input) {
  const definition = typeof tool === 'string' ? { name: tool, description: '' } : tool;
  const reads = /^(?:get|list|search|fetch|query)_/.test(definition.name);
  const risk = definition.name.startsWith('delete_') ? 'CONSEQUENTIAL' : reads ? 'READ' : 'WRITE';
  return assessPart(readCall(definition, input, () => undefined).tool, { risk, confidence: 1, reason: '' });
}
const riskOf = (tool, input) => assess(tool, input).found.risk;
const patch = (op, path, value) => ({ patch: [{ op, path, value }] });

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
  ['fetch_api', { method: 'GET', url: '/payments' }, 'READ'],
  ['fetch_api', { method: 'post', url: '/notes' }, 'WRITE'],
  ['fetch_api', { method: 'POST', url: '/v1/payments' }, 'CONSEQUENTIAL'],
  ['fetch_api', { method: 'DELETE', url: '/notes/1' }, 'CONSEQUENTIAL'],
  ['fetch_api', { url: '/orders/4?action=delete' }, 'CONSEQUENTIAL'],
  ['fetch_api', { url: '/orders?status=cancelled&type=refund' }, 'READ'],
  ['fetch_api', { method: 'PUT', url: '/notes/4?status=deleted' }, 'CONSEQUENTIAL'],
  ['fetch_api', { method: 'POST', url: '/notes/4', body: 'note%5Bdeleted%5D=1' }, 'CONSEQUENTIAL'],
  ['fetch_api', { method: 'POST', url: '/notes/4', body: 'title=refund' }, 'WRITE'],
  ['fetch_api', { method: 'POST', url: '/notes/4', headers: { 'X-HTTP-Method-Override': 'DELETE' } }, 'CONSEQUENTIAL'],
  ['query_db', { sql: 'SELECT deleted FROM t' }, 'READ'],
  ['query_db', { sql: 'insert into t values (1)' }, 'WRITE'],
  ['query_db', { sql: 'SELECT 1; -- hm\nDROP/**/TABLE t' }, 'CONSEQUENTIAL'],
  ['query_db', { sql: `SELECT 1;${' '.repeat(5000)}DELETE FROM t` }, 'CONSEQUENTIAL'],
  ['query_db', { sql: 'WITH x AS (DELETE FROM t RETURNING *) SELECT 1' }, 'CONSEQUENTIAL'],
  ['query_api', { query: '{ orders { id } }' }, 'READ'],
  ['query_api', { query: 'mutation { renameBoard(id: 1) { id } }' }, 'WRITE'],
  ['query_api', { query: 'mutation M { deleteBoard(id: 1) { id } }' }, 'CONSEQUENTIAL'],
  ['delete_user', { action: 'view' }, 'CONSEQUENTIAL'],
])('%s(%j) is %s', (tool, input, risk) => expect(riskOf(tool, input)).toBe(risk));

test.each([
  ['update_order', { order_status: 'cancelled' }],
  ['update_order', { fulfillmentStatus: 'SHIPPED' }],
  ['update_order', { status: 'partially_refunded' }],
  ['update_order', { status: { name: 'Canceled' } }],
  ['update_order', { changes: { status: { from: 'open', to: 'voided' } } }],
  ['update_order', { status: 'storniert' }],
  ['update_order', { statut: 'annulée' }],
  ['update_order', { estado: 'cancelado' }],
  ['update_order', { 状态: '已取消' }],
  ['update_order', { mark_as: 'paid' }],
  ['update_order', { refund_amount: 20 }],
  ['update_order', { shipping_address: { city: 'Oslo' } }],
  ['update_order', patch('replace', '/status', 'cancelled')],
  ['update_order', { field: 'status', value: 'refunded' }],
  ['update_order', { $set: { 'order.status': 'cancelled' } }],
  ['update_order', { body: 'id=4&order[status]=cancelled' }],
  ['update_order', { formData: 'id=4&action=refund' }],
  ['update_order', { payload: '<?xml version="1.0"?><order><o:status>cancelled</o:status></order>' }],
  ['update_order', { yaml: 'order:\n  id: 4\n  status: "cancelled"\n' }],
  ['update_order', { properties: { Status: { select: { name: 'Cancelled' } } } }],
  ['update_order', { fields: [{ id: 'status', value: 'cancelled' }] }],
  ['update_order', { column: 'status', new_value: 'cancelled' }],
  ['update_mail', { labels: ['TRASH'] }],
  ['update_ticket', { resolution: 'refund' }],
  ['update_ticket', { outcome: 'full_refund' }],
  ['update_ticket', { action: 'issueRefund' }],
  ['update_ticket', { decision: 'approved' }],
  ['update_ticket', { request_type: 'cancellation' }],
  ['update_ticket', { on_complete: 'delete' }],
  ['update_ticket', { notify_customer: 'yes' }],
  ['update_ticket', { action: 'save_and_send' }],
  ['update_record', { deleted: true }],
  ['update_record', { is_deleted: 1 }],
  ['update_record', { deletedAt: '2027-01-01' }],
  ['update_record', { _destroy: '1' }],
  ['update_record', { force: true }],
  ['update_record', { mode: 'overwrite' }],
  ['update_record', { action: 'anonymize' }],
  ['update_record', { delete: [4, 5] }],
  ['update_record', { ids_to_delete: [4] }],
  ['update_record', { requests: [{ deleteSheet: { id: 1 } }] }],
  ['update_record', patch('add', '/deleted', true)],
  ['save_email', { options: { send: true } }],
  ['save_email', { sendNow: true }],
  ['save_post', { published: true }],
  ['save_post', { draft: false }],
  ['save_post', { status: 'live' }],
  ['save_post', { visibility: 'public' }],
  ['save_post', { isPublic: true }],
  ['save_post', { private: false }],
  ['update_member', { role: 'owner' }],
  ['update_member', { roles: ['viewer', 'ORG_ADMIN'] }],
  ['update_member', { access_level: 'write' }],
  ['update_member', { is_admin: true }],
  ['update_member', { banned: true }],
  ['update_member', { status: 'suspended' }],
  ['update_member', patch('add', '/roles/-', 'admin')],
  ['update_user', { active: false }],
  ['update_user', { status: 'disabled' }],
  ['update_account', { status: 'closed' }],
  ['update_profile', { password: 'x' }],
  ['update_settings', { two_factor_enabled: false }],
  ['update_settings', { forward_to: 'a@b.example' }],
  ['update_settings', { auto_renew: true }],
  ['update_cart', { checkout: true }],
  ['update_booking', { charge_card: true }],
  ['manage_payee', { action: 'add' }],
  ['update_order', { status: 'placed' }],
  ['update_order', { statusCode: 'CANCELLED_BY_CUSTOMER' }],
  ['update_order', { action: { name: 'refund' } }],
  ['manage_device', { action: 'reset' }],
  ['manage_login', { action: 'reset_password' }],
  ['update_doc', { folder: 'trash' }],
  ['update_doc', { permissions: { write: true } }],
  ['update_doc', { publish: 'now' }],
  ['update_doc', { keep_original: false }],
  ['update_event', { sendUpdates: 'all' }],
  ['update_event', { rsvp: 'declined' }],
  ['update_user', { level: 'admin' }],
  [
    { name: 'update_doc', inputSchema: { properties: { delivery: { enum: ['later', 'send_now'] } } } },
    { delivery: 'send_now' },
  ],
])('%s(%j) is consequential', (tool, input) => expect(riskOf(tool, input)).toBe('CONSEQUENTIAL'));

test.each([
  ['update_order', { note: 'cancelled', reason: 'refund' }],
  ['update_order', { note: 'status=cancelled' }],
  ['update_note', { body: 'Order 4\nStatus: cancelled' }],
  ['update_mail', { remove_labels: ['TRASH'] }],
  ['open_view', { url: '/orders?status=cancelled' }],
  ['update_order', { status: 'awaiting_payment' }],
  ['update_order', { status: 'unpaid', gift_wrap: true }],
  ['update_order', { old_status: 'cancelled', status: 'open' }],
  ['update_order', patch('test', '/status', 'cancelled')],
  ['update_order', patch('replace', '/note', 'cancelled')],
  ['update_order', patch('remove', '/tags/0')],
  ['update_ticket', { status: 'closed', resolution: 'no_refund' }],
  ['update_ticket', { status: 'in_progress', remove_labels: ['bug'] }],
  ['update_record', { deleted: false, options: { send: false } }],
  ['update_record', { where: { status: 'cancelled' }, set: { archived: true } }],
  ['update_cart', { action: 'remove_item', payment_method: 'wire' }],
  ['update_view', { show_deleted: true, includeCancelled: true, order_desc: true }],
  ['update_settings', { notifications: { email: true }, sms_alerts: true }],
  ['update_member', { role: 'viewer' }],
  ['update_contact', { email: 'a@b.example' }],
  ['save_post', { draft: true, visibility: 'private' }],
  ['set_filter', { status: 'cancelled', deleted: true }],
  ['show_orders', { status: 'refunded' }],
  ['update_task', { status: 'blocked', order: 1 }],
  ['add_item', { type: 'book', shipping_method: 'ship', gift: true }],
  ['add_todo', { task: 'Pay rent', action: 'Send the report to Bob' }],
  ['add_contact', { role: 'Sales Manager' }],
  ['type_text', { clear: true }],
  ['player', { action: 'forward' }],
  ['update_preferences', { email: true, public_holidays: true }],
  ['manage_board', { action: 'reset' }],
  ['say', { choice: 'Give me a gift' }],
  ['add_turn', { role: 'assistant' }],
])('%s(%j) stays a write', (tool, input) => expect(riskOf(tool, input)).toBe('WRITE'));

test.each([
  ['list_users', { role: 'owner', deleted: true, is_admin: true }],
  ['list_tickets', { resolution: 'refund' }],
  ['search_audit_log', { action: 'delete' }],
])('%s(%j) stays a read', (tool, input) => expect(riskOf(tool, input)).toBe('READ'));

test('a tool with choices asks for the harmful one, and when none is chosen', () => {
  const inputSchema = { properties: { action: { enum: ['view', 'refund'] } } };
  const tool = { name: 'manage_order', description: 'View or refund an order.', inputSchema };
  const risks = [{ action: 'view' }, { action: 'refund' }, {}, { action: 1 }].map((input) => riskOf(tool, input));
  expect(risks).toEqual(['WRITE', 'CONSEQUENTIAL', 'CONSEQUENTIAL', 'CONSEQUENTIAL']);
});

test('an item of a batch does what its default says', () => {
  const item = { properties: { op: { enum: ['rename', 'delete'], default: 'delete' } } };
  const inputSchema = { properties: { items: { items: { $ref: '#/$defs/item' } } }, $defs: { item } };
  const tool = { name: 'update_files', description: '', inputSchema };
  expect(riskOf(tool, { items: [{ op: 'rename' }] })).toBe('WRITE');
  expect(riskOf(tool, { items: [{ op: 'rename' }, { id: 2 }] })).toBe('CONSEQUENTIAL');
});

test('what the arguments say is told even where the definition says as much', () => {
  expect(assess('delete_or_view', { action: 'delete' }).argumentRisk).toBe('CONSEQUENTIAL');
  expect(assess('delete_or_view', { action: 'view' }).argumentRisk).toBeUndefined();
});

test('the reason quotes no argument', () => {
  expect(assess('manage_order', { action: 'refund' }).found.reason).not.toMatch(/refund/);
});

test('no input lowers the risk or throws', () => {
  const rank = (risk) => ['READ', 'WRITE', 'UNKNOWN', 'CONSEQUENTIAL'].indexOf(risk);
  const tool = fc.constantFrom('get_x', 'set_x', 'invoke', 'delete_x');
  const input = fc.dictionary(
    fc.constantFrom('action', 'tool', 'name', 'args', 'calls', 'sql', 'value', 'path', '__proto__'),
    fc.oneof(fc.jsonValue(), fc.constant('get_page')),
  );
  fc.assert(
    fc.property(tool, input, (name, value) => rank(riskOf(name, value)) >= rank(riskOf(name, {}))),
    { seed: 1, numRuns: 500 },
  );
});
