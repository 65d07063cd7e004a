import type { EventOf } from '../../../log/format/event';
import { operationNames } from '../../../log/format/operation-names';
import { type CallRow, type RestRow, shownStatus } from '../../../log/format/row';
import { AgentName } from '../../agents/agent-name';
import { Badge } from '../../kit/badges';
import type { Tone } from '../../kit/notice';
import { ToolName } from '../../kit/site-text';
import { plural, rich, t } from '../../kit/text';
import { ToolSubject } from '../../kit/tool-subject';
import { labelText } from '../label-text';
import { useSource } from '../source';
import { SummaryLine } from './summary-line';

type Status = NonNullable<ReturnType<typeof shownStatus>>;

/** A call that simply ran is the common case, and stays quiet so that the others stand out. */
const TONES: Record<Status, Tone> = {
  EXECUTED: 'neutral',
  RUNNING: 'info',
  PENDING: 'info',
  APPROVAL_REQUIRED: 'info',
  APPROVED_EXECUTED: 'good',
  REJECTED: 'danger',
  corrected: 'neutral',
  cancelled: 'neutral',
  undone: 'info',
  unconfirmed: 'warn',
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
  granted: 'good',
  paused: 'warn',
  warned: 'warn',
  recheck: 'neutral',
  cut: 'info',
};

export function CallSummary({ row }: { row: CallRow }) {
  const { tool, time, origin } = row.decision;
  const title = (
    <>
      <ToolSubject tool={tool} operations={operationNames(row.decision)} /> <RiskAndAgent {...row.decision} />
    </>
  );
  return <SummaryLine title={title} time={time} origin={origin} marks={<Marks row={row} />} />;
}

export function RestSummary({ row }: { row: RestRow }) {
  const { tool, time, origin } = row.first;
  const title = rich(useSource().live ? 'activity_rest_log' : 'activity_rest_file', <ToolName name={tool} />);
  return <SummaryLine title={title} time={time} origin={origin} marks={<Marks row={row} />} />;
}

export function RefusalsSummary({ event }: { event: EventOf<'refusals'> }) {
  const { tool, operations, time, origin, status, count } = event;
  const calls = plural('activity_calls', count);
  const title = (
    <>
      {tool
        ? rich('activity_event_refusals', <ToolSubject tool={tool} operations={operations} />, calls)
        : t('activity_event_unnamed', calls)}{' '}
      <RiskAndAgent {...event} />
    </>
  );
  return <SummaryLine title={title} time={time} origin={origin} marks={<StatusBadge status={status} />} />;
}

function RiskAndAgent({ risk, agent }: Pick<EventOf<'refusals'>, 'risk' | 'agent'>) {
  return (
    <>
      {risk && <span class="log-risk">{t(`kit_risk_${risk}`)}</span>}{' '}
      {agent && <span class="muted small">{rich('agents_row', <AgentName name={agent} />)}</span>}
    </>
  );
}

function Marks({ row }: { row: CallRow | RestRow }) {
  const status = shownStatus(row);
  const isWarned = row.type === 'call' && row.decision.warned;
  return (
    <>
      {row.label && <Badge tone={row.label === 'fine' ? 'good' : 'danger'}>{labelText(row.label, row.status)}</Badge>}{' '}
      {isWarned && status !== 'warned' && <Badge tone="warn">{t('rules_warned')}</Badge>}{' '}
      {status && <StatusBadge status={status} />}
    </>
  );
}

function StatusBadge({ status }: { status: Status }) {
  return <Badge tone={TONES[status]}>{t(`activity_status_${status}`)}</Badge>;
}
