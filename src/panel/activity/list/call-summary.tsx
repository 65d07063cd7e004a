import type { CallRow, RowStatus } from '../../../audit/row';
import { Badge } from '../../kit/badges';
import type { Tone } from '../../kit/notice';
import { ToolName } from '../../kit/site-text';
import { t } from '../../kit/text';
import { SummaryLine } from './summary-line';

/** A call that simply ran is the common case, and stays quiet so that the others stand out. */
const TONES: Record<RowStatus, Tone> = {
  EXECUTED: 'neutral',
  RUNNING: 'info',
  PENDING: 'info',
  APPROVAL_REQUIRED: 'info',
  APPROVED_EXECUTED: 'good',
  REJECTED: 'danger',
  EXPIRED: 'warn',
  APPROVAL_STALE: 'warn',
  NOT_RUN: 'warn',
  RESULT_WITHHELD: 'warn',
  CAPABILITY_UNAVAILABLE: 'warn',
  TOOL_RETIRED: 'warn',
  POLICY_DENIED: 'danger',
  VALIDATION_FAILED: 'danger',
  LIMIT_EXCEEDED: 'danger',
  UNAVAILABLE: 'danger',
  FAILED: 'danger',
  OUTCOME_UNKNOWN: 'danger',
};

export function CallSummary({ row }: { row: CallRow }) {
  const { tool, time, origin, risk } = row.decision;
  const [tone, word] = statusOf(row);
  const title = (
    <>
      <ToolName name={tool} /> <span class="log-risk">{t(`kit_risk_${risk}`)}</span>
    </>
  );
  const marks = (
    <>
      {row.label && <Badge tone={row.label === 'fine' ? 'good' : 'danger'}>{t(`activity_label_${row.label}`)}</Badge>}{' '}
      <Badge tone={tone}>{word}</Badge>
    </>
  );
  return <SummaryLine title={title} time={time} origin={origin} marks={marks} />;
}

function statusOf({ status, decision: { decided_by: decider, verdict, via } }: CallRow): [Tone, string] {
  if (status === 'EXECUTED' && decider.by === 'grant') return ['good', t('activity_status_granted')];
  if (status === 'EXECUTED' && decider.by === 'pause') return ['warn', t('activity_status_paused')];
  if (status === 'EXECUTED' && verdict === 'warn') return ['warn', t('activity_status_warned')];
  if (status === 'EXECUTED' && via === 'recheck') return ['neutral', t('activity_status_recheck')];
  return [TONES[status], t(`activity_status_${status}`)];
}
