import type { CallRow, Follower, RestRow } from '../../../log/format/row';
import { RiskBadge } from '../../kit/badges';
import { PlaceView } from '../../kit/origin';
import { usePaged } from '../../kit/paged';
import { Disclosure } from '../../kit/section';
import { SiteText, ToolName } from '../../kit/site-text';
import { rich, t } from '../../kit/text';
import { useSource } from '../source';
import { Decided } from './decided';
import { Definition } from './definitions';
import { FollowerStep } from './follower-step';
import { KeptView } from './kept-view';
import { LoggedWords } from './logged-words';
import { RawEvents } from './raw-events';
import { Signals } from './signals';
import { Step } from './step';
import './story.css';

const FIRST_FOLLOWERS = 12;
const FIRST_OPERATIONS = 8;

/** One call from start to end. It names no "you", because a reviewer reads the same words. */
export function Story({ row }: { row: CallRow }) {
  const { decision, followers } = row;
  const { live } = useSource();
  const [shown, more] = usePaged(toldOf(row), FIRST_FOLLOWERS);
  return (
    <>
      <ol class="log-story">
        <CallStep decision={decision} />
        <Step title={t('activity_step_signals')}>
          {decision.operations ? <Operations decision={decision} /> : <RiskFinding decision={decision} />}
          <Signals
            scans={[decision, ...(decision.operations ?? [])].flatMap(({ receipts }) => receipts)}
            none={t('activity_no_signals')}
          />
        </Step>
        <Decided decision={decision} />
        <LaterSteps row={row} shown={shown} began={decision.time} />
      </ol>
      {more}
      {live && <live.CallActions row={row} />}
      <RawEvents events={[decision, ...followers]} />
    </>
  );
}

/** What there is of a call without its decision. */
export function RestStory({ row }: { row: RestRow }) {
  const { call, origin, top_origin: topOrigin, time } = row.first;
  const [shown, more] = usePaged(toldOf(row), FIRST_FOLLOWERS);
  return (
    <>
      <ol class="log-story">
        <Step title={t('activity_step_call')} tone="info">
          <p>{t(useSource().live ? 'activity_start_removed' : 'activity_start_outside', String(call))}</p>
          <PlaceView place={{ origin, topOrigin }} />
        </Step>
        <LaterSteps row={row} shown={shown} began={time} />
      </ol>
      {more}
      <RawEvents events={row.followers} />
    </>
  );
}

/** An outcome says all that its start would, and only the last label counts. */
function toldOf({ followers }: CallRow | RestRow): Follower[] {
  const lastLabel = followers.findLast((event) => event.kind === 'label');
  const hasOutcome = followers.some((event) => event.kind === 'outcome');
  return followers.filter((event) =>
    event.kind === 'label' ? event === lastLabel : event.kind !== 'start' || !hasOutcome,
  );
}

function LaterSteps({
  row: { status, isCut },
  shown,
  began,
}: {
  row: CallRow | RestRow;
  shown: Follower[];
  began: string;
}) {
  return (
    <>
      {shown.map((event) => (
        <FollowerStep key={event.seq} event={event} began={began} status={status} />
      ))}
      {(status === 'PENDING' || status === 'RUNNING') && (
        <Step title={t(status === 'PENDING' ? 'activity_step_approval' : 'activity_step_outcome')} tone="info">
          <p>{t(isCut ? `activity_cut_${status}` : `activity_open_${status}`)}</p>
        </Step>
      )}
    </>
  );
}

function CallStep({ decision }: Pick<CallRow, 'decision'>) {
  const { origin, top_origin: topOrigin, frame } = decision;
  return (
    <Step title={t('activity_step_call')} time={decision.time}>
      <p>{t(`activity_via_${decision.via}`)}</p>
      <PlaceView place={{ origin, topOrigin, frame }} />
      <KeptView title={t('activity_input')} kept={decision.input} />
      {decision.completed_input && <KeptView title={t('activity_completed_input')} kept={decision.completed_input} />}
      <Disclosure summary={<span class="muted small">{t('activity_page_and_tool')}</span>}>
        <SiteText text={decision.url} code limit={200} />
        <Definition digest={decision.definition} origin={origin} />
      </Disclosure>
    </Step>
  );
}

function RiskFinding({ decision: { risk, risk_receipt: found, definition_risk: usual } }: Pick<CallRow, 'decision'>) {
  return (
    <>
      <p>
        {risk === found.risk
          ? rich('activity_classed', <RiskBadge risk={risk} />)
          : rich('activity_reclassed', <RiskBadge risk={risk} />, t(`kit_risk_${found.risk}`))}
      </p>
      <LoggedWords text={found.reason} />
      {usual && <p>{t('activity_raised', t(`kit_risk_${usual}`))}</p>}
    </>
  );
}

function Operations({ decision: { risk, operations = [] } }: Pick<CallRow, 'decision'>) {
  const [shown, more] = usePaged(
    operations.filter(({ dispatches }) => !dispatches),
    FIRST_OPERATIONS,
  );
  return (
    <>
      <p>{rich('activity_classed', <RiskBadge risk={risk} />)}</p>
      <p>{t('activity_operations')}</p>
      <ul class="list compact">
        {shown.map((operation, index) => (
          <li key={index}>
            {rich('activity_operation', <ToolName name={operation.name} />, t(`kit_risk_${operation.risk}`))}
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
