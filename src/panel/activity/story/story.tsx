import type { CallRow } from '../../../audit/row';
import { RiskBadge } from '../../kit/badges';
import { PlaceView } from '../../kit/origin';
import { usePaged } from '../../kit/paged';
import { Disclosure } from '../../kit/section';
import { SiteText } from '../../kit/site-text';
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

/** One call from start to end. It names no "you", because a reviewer reads the same words. */
export function Story({ row }: { row: CallRow }) {
  const { decision, followers, status } = row;
  const { live } = useSource();
  // An outcome says all that its start would, and only the last label counts.
  const lastLabel = followers.findLast((event) => event.kind === 'label');
  const told = followers.filter((event) => event.kind !== 'start' && (event.kind !== 'label' || event === lastLabel));
  const [shown, more] = usePaged(told, FIRST_FOLLOWERS);
  return (
    <>
      <ol class="log-story">
        <CallStep decision={decision} />
        <Step title={t('activity_step_signals')}>
          <RiskFinding decision={decision} />
          <Signals receipts={decision.receipts} none={t('activity_no_signals')} />
        </Step>
        <Decided decision={decision} />
        {shown.map((event) => (
          <FollowerStep key={event.seq} event={event} began={decision.time} status={status} />
        ))}
        {(status === 'PENDING' || status === 'RUNNING') && (
          <Step title={t(status === 'PENDING' ? 'activity_step_approval' : 'activity_step_outcome')} tone="info">
            <p>{t(`activity_open_${status}`)}</p>
          </Step>
        )}
      </ol>
      {more}
      {live && <live.CallActions row={row} />}
      <RawEvents events={[decision, ...followers]} />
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
