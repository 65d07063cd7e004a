import type { EventOf } from '../../../audit/event';
import type { Follower, RowStatus } from '../../../audit/row';
import { isObject, type Json } from '../../../protocol/json';
import type { Change } from '../../../protocol/preview';
import { ChangeList } from '../../kit/change-list';
import type { Tone } from '../../kit/notice';
import { t } from '../../kit/text';
import { labelText } from '../label-text';
import { RuleIds } from './decided';
import { KeptView } from './kept-view';
import { Reason } from './reason';
import { Signals } from './signals';
import { Step } from './step';

const OUTCOME_TONES: Record<EventOf<'outcome'>['status'], Tone> = {
  EXECUTED: 'good',
  NOT_RUN: 'warn',
  FAILED: 'danger',
  OUTCOME_UNKNOWN: 'danger',
};

export function FollowerStep({ event, began, status }: { event: Follower; began: string; status: RowStatus }) {
  const step = (title: 'approval' | 'undo' | 'label', tone: Tone, sentence: string) => (
    <Step title={t(`activity_step_${title}`)} time={event.time} began={began} tone={tone}>
      <p>{sentence}</p>
      {event.kind === 'staleness' && <Reason code={event.reason_code} />}
    </Step>
  );
  switch (event.kind) {
    case 'approval':
      return step('approval', 'good', t(event.assertion ? 'activity_approved_passkey' : 'activity_approved'));
    case 'rejection': {
      const choice = event.choice && t(`approvals_choice_${event.choice}`);
      return step('approval', 'danger', choice ? t('activity_rejected_with', choice) : t('activity_rejected'));
    }
    case 'expiry':
      return step('approval', 'warn', t('approvals_expired'));
    case 'staleness':
      return step('approval', 'warn', t('activity_stale'));
    case 'undo':
      return step('undo', event.status === 'FAILED' ? 'danger' : 'neutral', t(`activity_undo_${event.status}`));
    case 'label':
      return step('label', 'neutral', t('activity_labelled', labelText(event.label, status)));
    case 'outcome':
      return <OutcomeStep outcome={event} began={began} />;
    default:
      return null;
  }
}

function OutcomeStep({ outcome, began }: { outcome: EventOf<'outcome'>; began: string }) {
  const { status, delivery, result, submitted, changes } = outcome;
  const list = changes?.value;
  return (
    <Step title={t('activity_step_outcome')} time={outcome.time} began={began} tone={OUTCOME_TONES[status]}>
      <p>
        {t(`activity_outcome_${status}`)} {delivery && t(`activity_delivery_${delivery}`)}{' '}
        {outcome.late && t('activity_late')}
      </p>
      <Reason code={outcome.reason_code} />
      <Signals receipts={outcome.receipts ?? []} />
      <RuleIds sentence="activity_matched" ids={outcome.matched ?? []} />
      {submitted && <KeptView title={t('activity_submitted')} kept={submitted} />}
      {changes && (
        <KeptView title={t('activity_changes')} kept={changes}>
          {Array.isArray(list) && list.every(isChange) && <ChangeList changes={list} />}
        </KeptView>
      )}
      {result && <KeptView title={t('activity_result')} kept={result} isResult />}
    </Step>
  );
}

function isChange(value: Json): value is Change {
  return isObject(value) && typeof value.field === 'string' && 'before' in value && 'after' in value;
}
