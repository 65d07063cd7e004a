import type { ComponentChildren } from 'preact';
import { Origin } from '../../kit/origin';
import { RowTime } from '../times';

type Props = { title: ComponentChildren; time: string; origin?: string; marks?: ComponentChildren };

/** What every row says while it is closed. It is two lines in the panel, and a table's row on a wide page. */
export function SummaryLine({ title, time, origin, marks }: Props) {
  return (
    <span class="log-line">
      <span class="log-title">{title}</span> <span class="log-marks">{marks}</span>{' '}
      <span class="log-origin">{origin !== undefined && <Origin origin={origin} brief />}</span> <RowTime time={time} />
    </span>
  );
}
