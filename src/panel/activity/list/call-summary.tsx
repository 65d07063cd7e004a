import type { CallRow, RowStatus } from '../../../audit/row';
import { mannerOf } from '../../../audit/status-words';
import { Badge } from '../../kit/badges';
import type { Tone } from '../../kit/notice';
import { ToolName } from '../../kit/site-text';
import { t } from '../../kit/text';
import { labelText } from '../label-text';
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
      {row.label && <Badge tone={row.label === 'fine' ? 'good' : 'danger'}>{labelText(row.label, row.status)}</Badge>}{' '}
      <Badge tone={tone}>{word}</Badge>
    </>
  );
  return <SummaryLine title={title} time={time} origin={origin} marks={marks} />;
}

const MANNER_TONES = { granted: 'good', paused: 'warn', warned: 'warn', recheck: 'neutral' } as const;

function statusOf({ status, decision }: CallRow): [Tone, string] {
  const manner = status === 'EXECUTED' && mannerOf(decision);
  return manner
    ? [MANNER_TONES[manner], t(`activity_status_${manner}`)]
    : [TONES[status], t(`activity_status_${status}`)];
}
