// The words that the panel puts on a closed row, so that a search finds the row by them.
import activity from '../../../locales/en/activity.json';
import { agents_row } from '../../../locales/en/agents.json';
import {
  forwarding_event_off,
  forwarding_event_on,
  forwarding_event_rejected,
} from '../../../locales/en/forwarding.json';
import kit from '../../../locales/en/kit.json';
import { rules_warned } from '../../../locales/en/rules.json';
import { settings_direction } from '../../../locales/en/settings.json';
import { isObject } from '../../protocol/json';
import { isOpaque } from '../../protocol/tool';
import type { AuditEvent, EventOf } from './event';
import type { Manner, RowStatus } from './row';

const ON_ROWS = /^(activity_(status|mark|fold|event|calls|rest|input|label|setting)_|kit_(stage_|through|opaque))/;
const SETTING_TITLES = [
  ...['setting', 'paused', 'resumed', 'routing', 'rollout', 'passkey_always', 'passkey_sometimes'],
  ...['hold_on', 'hold_off', 'request_life', 'site_access_on', 'site_access_off'],
].map((name) => `activity_${name}`);

const PHRASES = new Map(
  Object.entries({
    ...Object.fromEntries(
      Object.entries({ ...activity, ...kit }).filter(([key]) => ON_ROWS.test(key) || SETTING_TITLES.includes(key)),
    ),
    ...{ agents_row, rules_warned, settings_direction },
    ...{ forwarding_event_off, forwarding_event_on, forwarding_event_rejected },
  }).map(([key, text]) => [key, text.replace(/\$\d/g, '').toLowerCase()]),
);

const MINUTES_IN = { minutes: 1, hours: 60, days: 1440 };

/** Every word that these functions can give. */
export const VOCABULARY = [...PHRASES.values(), ...Object.keys(MINUTES_IN)].join('\n');

type Key = string | false | undefined;

/** A key that has forms for one and for many gives both. */
function phrases(...keys: Key[]): string {
  return keys
    .flatMap((key) => (key ? [key, `${key}_one`, `${key}_other`] : []))
    .flatMap((key) => PHRASES.get(key) ?? [])
    .join('\n');
}

export const REST_WORDS = { file: phrases('activity_rest_file'), log: phrases('activity_rest_log') };

export const statusWords = (status: RowStatus | Manner | 'cut' | undefined) =>
  phrases(status && `activity_status_${status}`);

export const labelWords = (label: EventOf<'label'>['label'], hasStarted: boolean) =>
  phrases(hasStarted ? `activity_label_${label}` : `activity_label_unrun_${label}`);

/** The words that an event gives its row whatever follows it. */
export function eventWords(event: AuditEvent): string {
  const isSandboxed = 'top_origin' in event && isOpaque(event.origin);
  const isByAgent = event.kind !== 'agent' && 'agent' in event;
  const words = phrases(
    ...titleKeys(event),
    isSandboxed && 'kit_opaque_origin',
    isByAgent && 'agents_row',
    'operations' in event && 'kit_through',
    event.kind === 'decision' && !!event.warned && 'rules_warned',
  );
  const minutes = event.kind === 'setting' && event.name === 'request_minutes' && event.value;
  return typeof minutes === 'number' ? `${words}\n${durationWords(minutes)}` : words;
}

function durationWords(minutes: number): string {
  const [unit, size = 1] = Object.entries(MINUTES_IN).findLast(([, each]) => minutes % each === 0) ?? [];
  return `${minutes / size} ${unit}`;
}

function titleKeys(event: AuditEvent): Key[] {
  switch (event.kind) {
    case 'registration':
    case 'unguarded':
      return [`activity_event_${event.kind}`, `activity_fold_${event.kind}`];
    case 'definition_change':
      return event.material.length > 0
        ? ['activity_event_changed', 'activity_mark_changed', 'activity_fold_definition_change']
        : ['activity_event_reworded', 'activity_fold_definition_change'];
    case 'refusals':
      return [
        event.tool ? 'activity_event_refusals' : 'activity_event_unnamed',
        'activity_calls',
        `activity_status_${event.status}`,
      ];
    case 'grant':
    case 'agent':
    case 'passkey':
      return [`activity_event_${event.kind}_${event.change}`];
    case 'trust':
      return [`activity_event_trust_${event.change}`, 'settings_direction'];
    case 'hold':
      return [
        `activity_event_hold_${event.change}`,
        event.change !== 'released' && `activity_input_${event.input ?? 'click'}`,
      ];
    case 'ruleset':
      return [event.cause === 'managed' ? 'activity_event_managed' : 'activity_event_ruleset'];
    case 'removal':
      return [
        event.cause === 'erasure' ? 'activity_event_erased' : 'activity_event_pruned',
        event.site && 'activity_event_of_site',
      ];
    case 'setting':
      return settingKeys(event);
    default:
      return [];
  }
}

function settingKeys({ name, value }: EventOf<'setting'>): Key[] {
  switch (name) {
    case 'pause':
      return [value ? 'activity_paused' : 'activity_resumed'];
    case 'routing':
      return ['activity_routing'];
    case 'keeping':
      return ['activity_setting_keeping'];
    case 'rollout':
      return [
        'activity_rollout',
        ...(isObject(value) ? [value.from, value.to] : []).map(
          (stage) => typeof stage === 'string' && `kit_stage_${stage}`,
        ),
      ];
    case 'passkey_for_every_approval':
      return [value ? 'activity_passkey_always' : 'activity_passkey_sometimes'];
    case 'hold':
      return [value === 'off' ? 'activity_hold_off' : 'activity_hold_on'];
    case 'site_access':
      return value === 'off' ? ['activity_site_access_off', 'activity_mark_unguarded'] : ['activity_site_access_on'];
    case 'request_minutes':
      return ['activity_request_life'];
    case 'forwarding':
      return [value ? 'forwarding_event_on' : 'forwarding_event_off'];
    case 'forwarding_rejected':
      return ['forwarding_event_rejected'];
    case 'managed_ruleset':
      return ['activity_setting_unmanaged'];
    case 'managed_settings':
      return ['activity_setting_managed'];
    default:
      return ['activity_setting'];
  }
}
