import { expect, test } from 'vitest';
import { failureOf } from '../../../src/protocol/failure';

const asContent = (value) => ({
  content: [{ type: 'text', text: typeof value === 'string' ? value : JSON.stringify(value) }],
});
const wrappings = (value) => [
  value,
  JSON.stringify(value),
  asContent(value),
  JSON.stringify(asContent(value)),
  asContent(value).content,
];
const kindsOf = (value, context) => [...new Set(wrappings(value).map((wrapped) => failureOf(wrapped, context)?.kind))];

test.each([
  { success: false },
  { ok: false, reason: 'Sold out' },
  { success: 'false' },
  { Success: false },
  { data: { success: false, error: 'No funds' } },
  { result: { ok: false } },
  { payment: { status: 'failed' } },
  { data: { charge: { userErrors: [{ message: 'Card expired' }] } } },
  { checkoutComplete: { checkoutUserErrors: [{ code: 'BLANK' }] } },
  { error: 'Card declined' },
  { error: { code: 402, message: 'No funds' } },
  { errors: [{ message: 'Not allowed' }], data: null },
  { isError: true, content: [{ type: 'text', text: 'Try later' }] },
  { structuredContent: { success: false }, content: [] },
  { status: 'error' },
  { status: 'FAILED' },
  { status: 'payment_declined' },
  { status: 503 },
  { statusCode: 404 },
  'Error: the card was declined',
  'TypeError: x is undefined',
  'Error placing the order',
  'Failed to place the order.',
  'Payment failed: no funds',
  'Your card was declined.',
  'Could not reach the bank',
  '❌ No seats left',
  'Payment failed, please try another card.',
  'Payment failed - card declined',
  'Payment failed (insufficient funds)',
  'Payment declined by your bank.',
  'Sorry, the payment has failed.',
  'Couldn’t charge the card.',
  'Your payment could not be processed.',
  'Something went wrong',
  'Payment of $20 failed',
  'Order #123 failed: card declined',
  'Sorry, we could not process your payment.',
  'Order not found',
  'Insufficient funds',
  '❌ The order could not be cancelled',
  { status: false, message: 'Card declined' },
  { code: 402, message: 'Card declined' },
  { data: { status: 'error', message: 'Card declined' } },
  { result: 'Error: card declined' },
  { message: 'Payment failed' },
  { errors: 'Card declined' },
  { id: 7, Status: 'Payment failed' },
  { status_code: 500 },
  { statusCode: 200, body: '{"success":false}' },
  { undone: false, reason: 'Already shipped' },
  { status: '402' },
  { status: 'FAILED_PRECONDITION' },
  { success: 0 },
  { errorMessage: 'No funds' },
  { data: { error: 'Card declined' } },
  [{ success: true }, { success: false }],
])('%j is a failure, however it is wrapped', (result) => {
  expect(kindsOf(result, { tool: 'pay' })).toEqual(['site_reported_failure']);
});

test.each([
  { status: 'APPROVAL_REQUIRED' },
  { status: 'pending_approval' },
  { status: 'awaiting-user-confirmation' },
  { requiresConfirmation: true, token: 't' },
  { ok: true, approval_required: true },
  { success: false, error: { code: 'CONFIRMATION_REQUIRED', message: 'Call again with confirm.' } },
  'Approval required: a manager must sign this off.',
  'This action requires confirmation.',
])('%j is the site asking for an approval of its own', (result) => {
  expect(kindsOf(result, { tool: 'pay' })).toEqual(['site_wants_approval']);
});

test.each([
  [{ success: true, error: null }],
  [{ error: '', errors: [] }],
  [{ error: false, errors: 0, status: 200 }],
  [{ success: true, error: { code: 0, message: '' } }],
  [{ success: true, errors: { card: [], name: [] } }],
  [{ success: true, error: '0' }],
  [{ status: 'no_error' }],
  [{ code: 'ERROR_NONE' }],
  [{ data: { id: 'job-7', error: 'Timed out last night' } }],
  [{ errorCode: '0', errorMessage: 'Success', orderId: 'A1' }],
  [{ success: true, orderId: 'A1', errors: [{ message: 'Coupon expired' }] }],
  [{ success: true, data: { ok: 0 } }],
  [{ room: 'Suite', code: 402 }],
  [{ id: 7, message: 'Could not make it today, sorry' }],
  [{ id: 1, status: 'rejected' }, { tool: 'decide_expense' }],
  ['Refund issued because delivery failed.'],
  ['"Can’t Hurt Me" added to cart'],
  ['Terror: A Novel added to cart'],
  ['❌ Order #1042 cancelled. Refund issued.'],
  ['Failed: 0, sent: 120'],
  ['Created issue Login failed (#42)'],
  ['New task Fix failed-login alert'],
  ['Cleared failed jobs.'],
  ['Imported 40 rows, 0 failed.'],
  ['Nothing failed.'],
  ['Job marked as failed.'],
  [{ id: 'A1', status: 'cancelled' }],
  [{ requiresConfirmation: false }],
  [{ order: { lastPayment: { error: 'Declined last week' } } }],
  [[{ error: 'A row of a list' }]],
  ['Done, without an error.'],
  ['Error reports are now switched off'],
  ['Cancelled order A1.'],
  ['Confirmation sent to the guest.'],
  [{ status: 'rejected' }, { tool: 'reject_claim' }],
  ['Invitation declined.', { tool: 'decline_invitation' }],
  [{ id: 'build-7', status: 'failed', errors: ['E1'] }, { isRead: true }],
  [{ id: 'A1', status: 'pending_approval' }, { isRead: true }],
  ['Cannot Stop Reading: a novel', { isRead: true }],
  [null],
  [0],
])('%j is no failure', (result, context = { tool: 'pay' }) => {
  expect(kindsOf(result, context)).toEqual([undefined]);
});

test('the site’s words are found, and cut short', () => {
  expect(failureOf({ isError: true, ...asContent('Try later') }).words).toBe('Try later');
  expect(failureOf(asContent({ error: { message: 'x'.repeat(1000) } })).words).toHaveLength(300);
});

test.each([{ data: { charge: { userErrors: [] } } }, { payment: { id: 'P1', status: 'failed', note: 'Called them' } }])(
  'no errors of a mutation, or a record of an earlier payment, are no failure: %j',
  (result) => expect(kindsOf(result)).toEqual([undefined]),
);
