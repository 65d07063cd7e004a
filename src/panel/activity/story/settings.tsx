// A setting's name and value are open sets. One that this version does not know is shown as it was logged.
import type { ComponentChildren } from 'preact';
import type { EventOf } from '../../../audit/event';
import { keepingSchema } from '../../../audit/keeping';
import { ToolName } from '../../kit/site-text';
import { rich, t } from '../../kit/text';
import { Value } from '../../kit/value-view';
import { describeKeeping } from './keeping-text';

type Setting = EventOf<'setting'>;

export function settingTitle({ name, value }: Setting): ComponentChildren {
  if (name === 'keeping') return t('activity_setting_keeping');
  if (name === 'managed_ruleset' && value === null) return t('activity_setting_unmanaged');
  return rich('activity_setting', <ToolName name={name} />);
}

export function SettingDetail({ event: { name, value } }: { event: Setting }) {
  const keeping = name === 'keeping' ? keepingSchema.safeParse(value).data : undefined;
  if (keeping) return <p>{describeKeeping(keeping)}</p>;
  return value === null ? null : <Value value={value} />;
}
