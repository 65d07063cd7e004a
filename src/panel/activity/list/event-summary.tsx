import type { ComponentChildren } from 'preact';
import type { EventRow } from '../../../audit/row';
import { Badge } from '../../kit/badges';
import { SiteText, ToolName } from '../../kit/site-text';
import { plural, rich, t } from '../../kit/text';
import { tellSetting } from '../story/settings';
import type { Fold } from './entries';
import { SummaryLine } from './summary-line';

type Event = EventRow['event'];

export function EventSummary({ event }: { event: Event }) {
  const origin = 'origin' in event ? event.origin : undefined;
  return <SummaryLine title={titleOf(event)} time={event.time} origin={origin} marks={markOf(event)} />;
}

export function FoldSummary({ fold: { kind, rows, time, origin } }: { fold: Fold }) {
  const count = rows.reduce((total, { event }) => total + (event.kind === 'refusals' ? event.count : 1), 0);
  const marks = rows.map(({ event }) => markOf(event)).find(Boolean);
  return <SummaryLine title={plural(`activity_fold_${kind}`, count)} time={time} origin={origin} marks={marks} />;
}

function markOf(event: Event): ComponentChildren {
  if (event.kind === 'unguarded') return <Badge tone="danger">{t('activity_mark_unguarded')}</Badge>;
  if (event.kind === 'refusals') return <Badge tone="danger">{t('activity_mark_refused')}</Badge>;
  if (event.kind === 'setting' && event.name === 'pause' && event.value) {
    return <Badge tone="warn">{t('activity_mark_paused')}</Badge>;
  }
  const isMaterial = event.kind === 'definition_change' && event.material.length > 0;
  return isMaterial && <Badge tone="warn">{t('activity_mark_changed')}</Badge>;
}

function titleOf(event: Event): ComponentChildren {
  switch (event.kind) {
    case 'registration':
    case 'unguarded':
      return rich(`activity_event_${event.kind}`, <ToolName name={event.tool} />);
    case 'definition_change':
      return rich(`activity_event_${event.material.length ? 'changed' : 'reworded'}`, <ToolName name={event.tool} />);
    case 'refusals':
      return rich('activity_event_refusals', <ToolName name={event.tool} />, plural('activity_calls', event.count));
    case 'grant':
      return rich(`activity_event_grant_${event.change}`, <ToolName name={event.tool} />);
    case 'ruleset':
      return t(event.cause === 'managed' ? 'activity_event_managed' : 'activity_event_ruleset');
    case 'setting':
      return tellSetting(event).title;
    case 'passkey':
      return t(`activity_event_passkey_${event.change}`);
    case 'removal': {
      const removed = plural(
        event.cause === 'erasure' ? 'activity_event_erased' : 'activity_event_pruned',
        event.count,
      );
      return event.site ? rich('activity_event_of_site', removed, <SiteText text={event.site} code fixed />) : removed;
    }
  }
}
