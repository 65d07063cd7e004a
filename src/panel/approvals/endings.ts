// How a request ended, in words.
import type { Card, Ending, RequestState } from '../../protocol/card';
import { reportsFailure } from '../../protocol/report';
import type { Tone } from '../kit/notice';
import { t } from '../kit/text';

export type EndedCard = Card & { state: Extract<RequestState, { phase: 'ended' }> };

export const ENDING_TONES: Record<Ending['status'], Tone> = {
  APPROVED_EXECUTED: 'good',
  REJECTED: 'neutral',
  EXPIRED: 'neutral',
  APPROVAL_STALE: 'warn',
  FAILED: 'danger',
  OUTCOME_UNKNOWN: 'danger',
};

/** The agent gets the site's own words for a failure that it returned. The person is told plainly. */
export function shownStatus(ending: Ending): Ending['status'] {
  return ending.status === 'APPROVED_EXECUTED' && reportsFailure(ending.result) ? 'FAILED' : ending.status;
}

export function hasEnded(card: Card): card is EndedCard {
  return card.state.phase === 'ended';
}

function whatHappened(ending: Ending): string {
  switch (ending.status) {
    case 'APPROVED_EXECUTED':
      if (reportsFailure(ending.result)) return t('approvals_ran_failed');
      return t(ending.withheld ? 'approvals_ran_withheld' : 'approvals_ran');
    case 'REJECTED':
      return ending.choice
        ? t('approvals_rejected_with', t(`approvals_choice_${ending.choice}`))
        : t('approvals_rejected');
    case 'EXPIRED':
      return t('approvals_expired');
    case 'APPROVAL_STALE':
      return t('approvals_stale', t(`approvals_stale_${ending.cause}`));
    case 'FAILED':
      return t(`approvals_failed_${ending.cause}`);
    case 'OUTCOME_UNKNOWN':
      return t('approvals_unknown', t(`approvals_unknown_${ending.cause}`));
  }
}

/** Who decided, and what came of it. */
export function describeEnding({ by, ending }: EndedCard['state']): string {
  return by ? `${t(`approvals_by_${by}`)} ${whatHappened(ending)}` : whatHappened(ending);
}
