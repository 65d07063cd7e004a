import { z } from 'zod';
import type { EventOf, Kept } from '../../../log/format/event';
import type { Follower, RowStatus } from '../../../log/format/row';
import { isObject, type Json } from '../../../protocol/json';
import type { Change } from '../../../protocol/preview';
import { ChangeList } from '../../kit/change-list';
import type { Tone } from '../../kit/notice';
import { SiteText } from '../../kit/site-text';
import { t } from '../../kit/text';
import { labelText } from '../label-text';
import { RuleIds } from './decided';
import { KeptView } from './kept-view';
import { Reason } from './reason';
import { Signals } from './signals';
import { Step } from './step';

const factsSchema = z.array(z.object({ source: z.string(), label: z.string(), value: z.string() }));

const OUTCOME_TONES: Record<EventOf<'outcome'>['status'], Tone> = {
  EXECUTED: 'good',
  NOT_RUN: 'warn',
  FAILED: 'danger',
  OUTCOME_UNKNOWN: 'danger',
};

export function FollowerStep({ event, began, status }: { event: Follower; began: string; status?: RowStatus }) {
  const step = (title: 'approval' | 'cancel' | 'start' | 'undo' | 'label' | 'remedy', tone: Tone, sentence: string) => (
    <Step title={t(`activity_step_${title}`)} time={event.time} began={began} tone={tone}>
      <p>{sentence}</p>
      {event.kind === 'staleness' && <Reason code={event.reason_code} />}
      {event.kind === 'rejection' && event.note && <SiteText text={event.note} block />}
      {event.kind === 'asked_again' && event.changes && <KeptChanges changes={event.changes} />}
      {'shown' in event && event.shown && <KeptFacts shown={event.shown} />}
    </Step>
  );
  switch (event.kind) {
    case 'approval':
      return step('approval', 'good', t(event.assertion ? 'activity_approved_passkey' : 'activity_approved'));
    case 'asked_again':
      return step('approval', 'warn', t('activity_asked_again'));
    case 'rejection': {
      if (event.corrected) return step('approval', 'neutral', t('activity_corrected'));
      if (event.cancelled) return step('cancel', 'neutral', t('activity_cancelled'));
      const choice = event.choice && t(`approvals_choice_${event.choice}`);
      return step('approval', 'danger', choice ? t('activity_rejected_with', choice) : t('activity_rejected'));
    }
    case 'expiry':
      return step('approval', 'warn', t('approvals_expired'));
    case 'staleness':
      return step('approval', 'warn', t('activity_stale'));
    case 'start':
      return step('start', 'neutral', t('activity_started'));
    case 'undo':
      return step('undo', event.status === 'FAILED' ? 'danger' : 'neutral', t(`activity_undo_${event.status}`));
    case 'remedy':
      return step('remedy', 'neutral', t(`activity_remedy_${event.choice}`));
    case 'label':
      return step('label', 'neutral', t('activity_labelled', labelText(event.label, status)));
    case 'outcome':
      return <OutcomeStep outcome={event} began={began} />;
  }
}

function OutcomeStep({ outcome, began }: { outcome: EventOf<'outcome'>; began: string }) {
  const { status, delivery, result, submitted, changes } = outcome;
  return (
    <Step title={t('activity_step_outcome')} time={outcome.time} began={began} tone={OUTCOME_TONES[status]}>
      <p>
        {t(`activity_outcome_${status}`)} {delivery && t(`activity_delivery_${delivery}`)}{' '}
        {outcome.late && t('activity_late')}
      </p>
      <Reason code={outcome.reason_code} />
      <Signals scans={outcome.receipts ?? []} />
      <RuleIds sentence="activity_matched" ids={outcome.matched ?? []} />
      {submitted && <KeptView title={t('activity_submitted')} kept={submitted} />}
      {changes && <KeptChanges changes={changes} />}
      {result && <KeptView title={t('activity_result')} kept={result} isResult />}
    </Step>
  );
}

function KeptChanges({ changes }: { changes: Kept }) {
  const list = changes.value;
  return (
    <KeptView title={t('activity_changes')} kept={changes}>
      {Array.isArray(list) && list.every(isChange) && <ChangeList changes={list} />}
    </KeptView>
  );
}

function KeptFacts({ shown }: { shown: Kept }) {
  const facts = factsSchema.safeParse(shown.value).data;
  const lines = facts?.map(({ source, label, value }) => `${source}: ${`${label} ${value}`.trim()}`);
  return (
    <KeptView title={t('activity_shown')} kept={shown}>
      {lines && <SiteText text={lines.join('\n')} block />}
    </KeptView>
  );
}

function isChange(value: Json): value is Change {
  return isObject(value) && typeof value.field === 'string' && 'before' in value && 'after' in value;
}
