import { beforeEach, expect, test, vi } from 'vitest';
import { announceRequests } from '../../../src/panel/approvals/announcements';
import { cards } from '../../../src/panel/kit/state';
import { currentToast } from '../../../src/panel/kit/toast';

vi.mock('../../../src/panel/kit/text', () => ({ t: (key) => key }));

const place = { origin: 'https://shop.example', topOrigin: 'https://shop.example' };
const card = (id, state = { phase: 'pending' }) => ({
  id,
  place,
  definition: { name: 'refund' },
  operations: [],
  state,
});

/** The toast after the first of two waiting requests was approved, and ended so. */
function toastAfter(ending) {
  cards.value = [card('first'), card('second')];
  cards.value = [card('first', { phase: 'ended', by: 'person', ending }), card('second')];
  return currentToast.value?.text;
}

announceRequests();
beforeEach(() => {
  currentToast.value = undefined;
});

test('a failure that the site returned is shown above the cards that hide its receipt', () => {
  expect(
    toastAfter({
      status: 'APPROVED_EXECUTED',
      result: { error: 'Declined' },
      failure: { kind: 'site_reported_failure' },
    }),
  ).toContain('approvals_site_reported_failure');
});

test('so is an approved call that went stale', () => {
  expect(toastAfter({ status: 'APPROVAL_STALE', cause: 'url_changed' })).toContain('approvals_stale');
});

test('a call that ran raises no toast', () => {
  expect(toastAfter({ status: 'APPROVED_EXECUTED', result: { refunded: 5 } })).toBeUndefined();
});
