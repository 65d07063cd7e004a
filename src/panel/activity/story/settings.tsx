// A setting's name and value are open sets. One that this version does not know is shown as it was logged.
import type { ComponentChildren } from 'preact';
import { z } from 'zod';
import type { EventOf } from '../../../log/format/event';
import { type Keeping, keepingSchema } from '../../../log/format/keeping';
import { ROUTING_SWITCHES } from '../../../protocol/panel-state';
import { formatMinutes, formatTime } from '../../kit/format';
import { Origin } from '../../kit/origin';
import { ToolName } from '../../kit/site-text';
import { plural, rich, t } from '../../kit/text';
import { Value } from '../../kit/value-view';

const LAST_TIME = 8.64e15;

const stage = z.enum(['draft', 'shadow', 'warn', 'block', 'paused']);
const named = <Name extends string, Value extends z.core.$ZodType>(name: Name, value: Value) =>
  z.object({ name: z.literal(name), value });

const knownSetting = z.discriminatedUnion('name', [
  named('pause', z.object({ until: z.number().min(0).max(LAST_TIME).optional() }).nullable()),
  named('routing', z.enum(ROUTING_SWITCHES)),
  named('keeping', keepingSchema),
  named('rollout', z.object({ rule: z.string(), from: stage, to: stage })),
  named('passkey_for_every_approval', z.boolean()),
  named('hold', z.enum(['on', 'off']).nullable()),
  named('site_access', z.enum(['on', 'off'])),
  named('request_minutes', z.int().positive()),
  named('managed_ruleset', z.null()),
  named('forwarding', z.object({ origin: z.string() }).nullable()),
  named('forwarding_rejected', z.object({ count: z.number() })),
  named('managed_settings', z.object({})),
]);

type Told = { title: ComponentChildren; detail?: ComponentChildren };

export function tellSetting(event: EventOf<'setting'>): Told {
  const setting = knownSetting.safeParse(event).data;
  const asLogged = <Value value={event.value} />;
  switch (setting?.name) {
    case 'pause': {
      if (!setting.value) return { title: t('activity_resumed'), detail: t('activity_resumed_detail') };
      const { until } = setting.value;
      const detail = until ? t('activity_paused_until', formatTime(until)) : t('activity_paused_detail');
      return { title: t('activity_paused'), detail };
    }
    case 'routing':
      return { title: t('activity_routing'), detail: t(`activity_routing_${setting.value}`) };
    case 'keeping':
      return { title: t('activity_setting_keeping'), detail: describeKeeping(setting.value) };
    case 'rollout': {
      const { rule, from, to } = setting.value;
      const stages = [from, to].map((name) => t(`kit_stage_${name}`));
      return { title: rich('activity_rollout', <ToolName name={rule} />, ...stages), detail: asLogged };
    }
    case 'passkey_for_every_approval':
      return { title: t(setting.value ? 'activity_passkey_always' : 'activity_passkey_sometimes') };
    case 'hold':
      return { title: t(setting.value === 'off' ? 'activity_hold_off' : 'activity_hold_on') };
    case 'site_access':
      return {
        title: t(`activity_site_access_${setting.value}`),
        detail: t(`activity_site_access_${setting.value}_detail`),
      };
    case 'request_minutes':
      return { title: t('activity_request_life', formatMinutes(setting.value)) };
    case 'forwarding':
      if (!setting.value) return { title: t('forwarding_event_off') };
      return { title: rich('forwarding_event_on', <Origin origin={setting.value.origin} brief />), detail: asLogged };
    case 'forwarding_rejected':
      return { title: t('forwarding_event_rejected'), detail: asLogged };
    case 'managed_ruleset':
      return { title: t('activity_setting_unmanaged') };
    case 'managed_settings':
      return { title: t('activity_setting_managed'), detail: asLogged };
    default:
      return { title: rich('activity_setting', <ToolName name={event.name} />), detail: asLogged };
  }
}

function describeKeeping({ inputs, results, days, siteMegabytes }: Keeping): string {
  return [
    t('activity_keeps', t(`activity_keeps_${inputs}`), t(`activity_keeps_${results}`)),
    days === null ? t('activity_keeps_for_ever') : plural('activity_keeps_days', days),
    t('activity_keeps_megabytes', siteMegabytes),
  ].join(' ');
}
