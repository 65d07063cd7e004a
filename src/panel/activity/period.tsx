import type { Filter } from '../../log/store/filter';
import { SelectField, TextField } from '../kit/fields';
import { t } from '../kit/text';
import { useSource } from './source';

const HOUR = 3_600_000;
const RECENT = { hour: HOUR, day: 24 * HOUR, week: 7 * 24 * HOUR, month: 30 * 24 * HOUR };
const SPANS = ['any', 'hour', 'day', 'week', 'month', 'between'] as const;
/** "The last hour" says nothing about a file from another day. */
const FIXED_SPANS = ['any', 'between'] as const;
const LAST_YEAR = 9999;

/** `from` and `to` are local times, as their fields give them, and count only for `between`. */
export type Period = { span: (typeof SPANS)[number]; from: string; to: string };

export const ANY_TIME: Period = { span: 'any', from: '', to: '' };

export function boundsOf({ span, from, to }: Period, now: number): Pick<Filter, 'from' | 'to'> {
  if (span === 'any') return {};
  return span === 'between' ? { from: timeOf(from), to: timeOf(to) } : { from: now - RECENT[span] };
}

function timeOf(text: string): number | undefined {
  const date = new Date(text);
  return date.getUTCFullYear() <= LAST_YEAR ? date.getTime() : undefined;
}

export function periodError(period: Period): string | undefined {
  if (period.span !== 'between') return undefined;
  if ([period.from, period.to].some((text) => text && timeOf(text) === undefined)) return t('activity_period_far');
  const { from = -Infinity, to = Infinity } = boundsOf(period, 0);
  return from >= to ? t('activity_period_backwards') : undefined;
}

export function PeriodFields({ value, onChange }: { value: Period; onChange: (period: Period) => void }) {
  const spans = useSource().live ? SPANS : FIXED_SPANS;
  return (
    <>
      <SelectField
        label={t('activity_time')}
        value={value.span}
        options={spans.map((span) => ({ value: span, label: t(`activity_period_${span}`) }))}
        onChange={(span) => onChange({ ...value, span })}
      />
      {value.span === 'between' && (
        <div class="log-between">
          {(['from', 'to'] as const).map((end) => (
            <TextField
              key={end}
              type="datetime-local"
              label={t(`activity_period_${end}`)}
              value={value[end]}
              error={end === 'to' ? periodError(value) : undefined}
              onChange={(text) => onChange({ ...value, [end]: text })}
            />
          ))}
        </div>
      )}
    </>
  );
}
