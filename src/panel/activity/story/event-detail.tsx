import type { EventOf } from '../../../audit/event';
import type { EventRow } from '../../../audit/row';
import { grantTermsSchema } from '../../../protocol/grant';
import { RiskBadge } from '../../kit/badges';
import { PlaceView } from '../../kit/origin';
import { SiteText } from '../../kit/site-text';
import { rich, t } from '../../kit/text';
import { Value } from '../../kit/value-view';
import { GrantTermsText } from '../../settings/grant-terms';
import { Definition, DefinitionDiff } from './definitions';
import { GrantId } from './grant-id';
import { RawEvents } from './raw-events';
import { Reason } from './reason';
import { RulesetChangeView } from './ruleset-change';
import { tellSetting } from './settings';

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
          <p>{t('tools_unguarded')}</p>
          <Reason code={event.reason_code} />
        </>
      );
    case 'refusals':
      return (
        <>
          <p>{rich('activity_refusals', <code>{event.status}</code>)}</p>
          <Reason code={event.reason_code} />
        </>
      );
    case 'grant':
      return <Grant event={event} />;
    case 'ruleset':
      return <RulesetChangeView event={event} />;
    case 'setting':
      return <div>{tellSetting(event).detail}</div>;
    case 'passkey':
      return <p>{t(`activity_passkey_${event.change}`)}</p>;
    case 'removal':
      return (
        <p>
          {t(`activity_removal_${event.cause}`)} {t('activity_removal', String(event.first), String(event.last))}
        </p>
      );
  }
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
