import type { Card } from '../../protocol/card';
import { TrustedButton } from '../kit/buttons';
import { send } from '../kit/send';
import { ToolName } from '../kit/site-text';
import { cards } from '../kit/state';
import { rich, t } from '../kit/text';
import { subjectName } from './subject';

/** The foot of a card that is approved. A step that has not started can still be cancelled. */
export function Progress({ steps, titleId }: { steps: Card[]; titleId: string }) {
  const queued = steps.filter((step) => step.state.phase === 'approved');
  const ahead = cards.value?.find((card) => card.tabId === steps[0]?.tabId && card.state.phase === 'running');
  if (queued.length === 0) return <p class="card-foot progress">{t('approvals_running')}</p>;
  const isOwnStep = steps.some((step) => step.id === ahead?.id);
  return (
    <div class="card-foot">
      <p class="progress">
        {ahead
          ? rich(isOwnStep ? 'approvals_running_step' : 'approvals_queued', <ToolName name={subjectName(ahead)} />)
          : t('approvals_checking')}
      </p>
      <div class="decision">
        <TrustedButton
          aria-describedby={titleId}
          onPress={() => send({ type: 'reject', ids: queued.map((step) => step.id) })}
        >
          {t(isOwnStep ? 'approvals_cancel_rest' : 'approvals_cancel')}
        </TrustedButton>
      </div>
    </div>
  );
}
