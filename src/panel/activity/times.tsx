import { formatTime } from '../kit/format';

const isSameDay = (a: Date, b: Date) => a.toDateString() === b.toDateString();

/** As short as a list can have it: no date for today, no seconds for another day, no year for this one. */
export function RowTime({ time }: { time: string }) {
  const [date, now] = [new Date(time), new Date()];
  const year = date.getFullYear() === now.getFullYear() ? undefined : 'numeric';
  const text = isSameDay(date, now)
    ? date.toLocaleTimeString()
    : date.toLocaleString(undefined, { year, month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit' });
  return (
    <time dateTime={time} title={time}>
      {text}
    </time>
  );
}

/** To the second, with the date only if that is not the day on which the call began. */
export function StepTime({ time, began }: { time: string; began: string }) {
  const date = new Date(time);
  return (
    <time dateTime={time} title={time}>
      {isSameDay(date, new Date(began)) ? date.toLocaleTimeString() : formatTime(time, 'seconds')}
    </time>
  );
}
