import { callsOf } from '../../../log/format/counting';
import type { EventOf } from '../../../log/format/event';
import type { EventRow } from '../../../log/format/row';
import { grantTermsSchema } from '../../../protocol/grant';
import { RiskBadge } from '../../kit/badges';
import { formatTime } from '../../kit/format';
import { PlaceView } from '../../kit/origin';
import { SiteText } from '../../kit/site-text';
import { rich, t } from '../../kit/text';
import { Value } from '../../kit/value-view';
import { Direction } from '../../settings/direction';
import { GrantTermsText } from '../../settings/grant-terms';
import { ByRule } from './decided';
import { Definition, DefinitionDiff } from './definitions';
import { GrantId } from './grant-id';
import { KeptView } from './kept-view';
import { RawEvents } from './raw-events';
import { Reason } from './reason';
import { RulesetChangeView } from './ruleset-change';
import { tellSetting } from './settings';

/** A count that is logged later than this had waited for a worker that was stopped. */
const LATE_MS = 5000;

/** An event that belongs to no call. */
export function EventDetail({ event }: Pick<EventRow, 'event'>) {
  return (
    <div class="stack log-event">
      {'top_origin' in event && event.origin !== event.top_origin && (
        <PlaceView place={{ origin: event.origin, topOrigin: event.top_origin }} />
      )}
      <Particulars event={event} />
      {'assertion' in event && event.assertion && <p>{t('activity_confirmed')}</p>}
      <RawEvents events={[event]} />
    </div>
  );
}

function Particulars({ event }: Pick<EventRow, 'event'>) {
  switch (event.kind) {
    case 'registration':
      return (
        <>
          <p>{rich('activity_classed', <RiskBadge risk={event.risk} />)}</p>
          <Definition digest={event.definition} origin={event.origin} />
        </>
      );
    case 'definition_change':
      return (
        <>
          <p>
            {event.material.length > 0
              ? rich('activity_material', <SiteText text={event.material.join(', ').replaceAll('_', ' ')} />)
              : t('tools_reworded_hint')}
          </p>
          <DefinitionDiff digest={event.definition} previous={event.previous} origin={event.origin} />
        </>
      );
    case 'unguarded':
      return (
        <>
          <p>{t(event.reason_code === 'before_install' ? 'activity_unguarded_or_refusing' : 'tools_unguarded')}</p>
          <Reason code={event.reason_code} />
        </>
      );
    case 'refusals':
      return <Refusals event={event} />;
    case 'grant':
      return <Grant event={event} />;
    case 'agent':
      if (event.change === 'rejected' || event.change === 'revoked') return <p>{t('activity_agent_no_site')}</p>;
      return (
        <p>
          {event.origins
            ? rich('activity_agent_sites', <SiteText text={event.origins.join(', ')} code />)
            : t('activity_agent_any_site')}
        </p>
      );
    case 'trust':
      return (
        <p>
          {rich(`activity_trust_${event.change}`, <GrantId id={event.id} />, <Direction {...event} />)}{' '}
          {event.change === 'given' && rich('activity_grant_terms', <GrantTermsText terms={event} />)}
        </p>
      );
    case 'hold':
      return <p>{t(`activity_hold_${event.change}`, event.calls.map((seq) => `#${seq}`).join(', '))}</p>;
    case 'ruleset':
      return <RulesetChangeView event={event} />;
    case 'setting':
      return <div>{tellSetting(event).detail}</div>;
    case 'passkey':
      return <p>{t(`activity_passkey_${event.change}`)}</p>;
    case 'removal':
      return (
        <p>
          {t(`activity_removal_${event.cause}`)} {t('activity_removal', String(event.first), String(event.last))}{' '}
          {event.unsent && t('forwarding_event_unsent', String(event.unsent))}{' '}
          {event.cause === 'erasure' && t('activity_erase_stays')}
        </p>
      );
  }
}

function Refusals({ event }: { event: EventOf<'refusals'> }) {
  const { status, input, decided_by: decider, since, time } = event;
  const why = input ? 'repeats' : decider ? 'flood' : callsOf(event)?.decidedBy ? 'unjudged' : 'older';
  return (
    <>
      <p>{rich(`activity_refusals_${why}`, <code>{status}</code>)}</p>
      {input && <KeptView title={t('activity_input')} kept={input} />}
      {decider?.by === 'rule' ? (
        <ByRule id={decider.id} decision={{ ...event, verdict: 'deny' }} />
      ) : (
        <Reason code={event.reason_code} />
      )}
      {since && Date.parse(time) - Date.parse(since) > LATE_MS && (
        <p>{t('activity_refusals_late', formatTime(since, 'seconds'))}</p>
      )}
    </>
  );
}

function Grant({ event: { id, change, terms } }: { event: EventOf<'grant'> }) {
  const known = grantTermsSchema.safeParse(terms).data;
  return (
    <>
      <p>{rich(`activity_grant_${change}`, <GrantId id={id} />)}</p>
      {known && <p>{rich('activity_grant_terms', <GrantTermsText terms={known} />)}</p>}
      {!known && terms !== undefined && <Value value={terms} />}
    </>
  );
}
