// How a request ended, in words.
import type { Card, CardState, Ending } from '../../protocol/card';
import type { Tone } from '../kit/notice';
import { t } from '../kit/text';

export type EndedCard = Card & { state: Extract<CardState, { phase: 'ended' }> };

type ShownStatus = Ending['status'] | 'UNCONFIRMED' | 'CANCELLED' | 'CORRECTED';

export const ENDING_TONES: Record<ShownStatus, Tone> = {
  APPROVED_EXECUTED: 'good',
  REJECTED: 'neutral',
  CANCELLED: 'neutral',
  CORRECTED: 'neutral',
  UNCONFIRMED: 'warn',
  EXPIRED: 'neutral',
  APPROVAL_STALE: 'warn',
  FAILED: 'danger',
  OUTCOME_UNKNOWN: 'danger',
};

/** An agent's statuses are fixed, and leave some of this to `reason_code`. The person is told plainly. */
export function shownStatus(ending: Ending): ShownStatus {
  if (ending.status === 'REJECTED' && ending.corrected) return 'CORRECTED';
  if (ending.status === 'REJECTED' && ending.cancelled) return 'CANCELLED';
  if (ending.status !== 'APPROVED_EXECUTED' || !ending.failure) return ending.status;
  return ending.failure.kind === 'site_wants_approval' ? 'UNCONFIRMED' : 'FAILED';
}

export function hasEnded(card: Card): card is EndedCard {
  return card.state.phase === 'ended';
}

function whatHappened({ by, ending }: EndedCard['state']): string {
  switch (ending.status) {
    case 'APPROVED_EXECUTED':
      if (ending.failure) return t(`approvals_${ending.failure.kind}`);
      return t(ending.withheld ? 'approvals_ran_withheld' : 'approvals_ran');
    case 'REJECTED':
      if (ending.corrected) return t('approvals_was_corrected');
      if (ending.cancelled) return t('approvals_cancelled');
      return ending.choice
        ? t('approvals_rejected_with', t(`approvals_choice_${ending.choice}`))
        : t('approvals_rejected');
    case 'EXPIRED':
      return t(by ? 'approvals_expired_waiting' : 'approvals_expired');
    case 'APPROVAL_STALE':
      return t('approvals_stale', t(`approvals_stale_${ending.cause}`));
    case 'FAILED':
      return t(`approvals_failed_${ending.cause}`);
    case 'OUTCOME_UNKNOWN':
      return t('approvals_unknown', t(`approvals_unknown_${ending.cause}`));
  }
}

/** Where the page was used, the same thing may have been done there, so nothing may sound as if it had not happened. */
function despiteUse({ ending }: EndedCard['state']): string | undefined {
  if (ending.status === 'REJECTED' && !ending.corrected) return t('approvals_rejected_used');
  if (ending.status === 'EXPIRED') return t('approvals_expired_used');
  return ending.status === 'APPROVAL_STALE'
    ? t('approvals_stale_used', t(`approvals_stale_${ending.cause}`))
    : undefined;
}

/** Who decided, and what came of it. */
export function describeEnding({ state, pageUse }: EndedCard): string {
  const what = (pageUse?.wasUsed && despiteUse(state)) || whatHappened(state);
  return state.by ? `${t(`approvals_by_${state.by}`)} ${what}` : what;
}

export const stepOf = ({ plan, joined }: Card) => plan ?? joined;

/** The newest first, but the steps of a plan together and in their order. */
export function inReceiptOrder(ended: EndedCard[]): EndedCard[] {
  const keyOf = (card: Card) => stepOf(card)?.id ?? card.id;
  const keys = new Set(ended.toSorted((a, b) => b.state.at - a.state.at).map(keyOf));
  const byStep = (a: Card, b: Card) => (stepOf(a)?.step ?? 0) - (stepOf(b)?.step ?? 0) || a.call - b.call;
  return [...keys].flatMap((key) => ended.filter((card) => keyOf(card) === key).sort(byStep));
}
