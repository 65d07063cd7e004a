import type { Card } from '../../protocol/card';
import { isOpaque } from '../../protocol/tool';
import { cards } from '../kit/state';
import { t } from '../kit/text';
import { withHiddenSpelled } from '../kit/text-pieces';
import { announce, toast } from '../kit/toast';
import { describeEnding, type EndedCard, hasEnded, shownStatus } from './endings';
import { subjectName } from './subject';

function news(card: Card, before: Card | undefined): string | undefined {
  const { origin, topOrigin } = card.place;
  const tool = withHiddenSpelled(subjectName(card));
  if (hasEnded(card)) {
    // A late result completes an unknown outcome.
    const isNew = before && (!hasEnded(before) || before.state.ending.status !== card.state.ending.status);
    return isNew ? `${tool}: ${describeEnding(card)}` : undefined;
  }
  if (card.state.phase !== 'pending' || before?.state.phase === 'pending') return undefined;
  return t(before ? 'approvals_announce_again' : 'approvals_announce', tool, isOpaque(origin) ? topOrigin : origin);
}

function failedAfterApproval({ state: { by, ending } }: EndedCard): boolean {
  const status = shownStatus(ending);
  return by !== undefined && status !== 'APPROVED_EXECUTED' && ending.status !== 'REJECTED';
}

/** Tells a screen reader of each new request and each ending, whichever view is showing. */
export function announceRequests(): void {
  let known = new Map<string, Card>();
  cards.subscribe((current = []) => {
    const said = current.flatMap((card) => news(card, known.get(card.id)) ?? []);
    if (said.length > 0) announce(said.join(' '));
    // With other cards above its receipt, the person would take an approved call to have run.
    const othersOpen = current.some((card) => !hasEnded(card));
    const failed = current.filter(hasEnded).find((card) => failedAfterApproval(card) && news(card, known.get(card.id)));
    if (failed && othersOpen) toast(describeEnding(failed), 'danger');
    known = new Map(current.map((card) => [card.id, card]));
  });
}
