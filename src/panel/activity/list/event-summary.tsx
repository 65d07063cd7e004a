import type { ComponentChildren } from 'preact';
import type { EventRow } from '../../../log/format/row';
import { AgentName } from '../../agents/agent-name';
import { Badge } from '../../kit/badges';
import { SiteText, ToolName } from '../../kit/site-text';
import { plural, rich, t } from '../../kit/text';
import { ToolSubject } from '../../kit/tool-subject';
import { Direction } from '../../settings/direction';
import { RulesetChangeTitle } from '../story/ruleset-change';
import { tellSetting } from '../story/settings';
import { RefusalsSummary } from './call-summary';
import type { Fold } from './entries';
import { SummaryLine } from './summary-line';

type Event = Exclude<EventRow['event'], { kind: 'refusals' }>;

export function EventSummary({ event }: Pick<EventRow, 'event'>) {
  if (event.kind === 'refusals') return <RefusalsSummary event={event} />;
  const origin = 'origin' in event ? event.origin : undefined;
  return <SummaryLine title={titleOf(event)} time={event.time} origin={origin} marks={markOf(event)} />;
}

export function FoldSummary({ fold: { newest, rows } }: { fold: Fold }) {
  const count = rows.reduce((total, { event }) => total + ('count' in event ? event.count : 1), 0);
  if (newest.kind === 'refusals' || newest.kind === 'removal') return <EventSummary event={{ ...newest, count }} />;
  const { kind, time, origin } = newest;
  const marks = rows.map(({ event }) => markOf(event)).find(Boolean);
  return <SummaryLine title={plural(`activity_fold_${kind}`, count)} time={time} origin={origin} marks={marks} />;
}

function markOf(event: EventRow['event']): ComponentChildren {
  const isAccessOff = event.kind === 'setting' && event.name === 'site_access' && event.value === 'off';
  if (event.kind === 'unguarded' || isAccessOff) return <Badge tone="danger">{t('activity_mark_unguarded')}</Badge>;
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
    case 'grant':
      return rich(
        `activity_event_grant_${event.change}`,
        <ToolSubject tool={event.tool} operations={event.operations} />,
      );
    case 'agent':
      return rich(`activity_event_agent_${event.change}`, <AgentName name={event.agent} />);
    case 'trust':
      return rich(`activity_event_trust_${event.change}`, <Direction {...event} />);
    case 'hold':
      return rich(
        `activity_event_hold_${event.change}`,
        <ToolName name={event.tool} />,
        t(`activity_input_${event.input ?? 'click'}`),
      );
    case 'ruleset':
      return <RulesetChangeTitle event={event} />;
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
