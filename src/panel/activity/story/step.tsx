import type { ComponentChildren } from 'preact';
import { formatTime } from '../../kit/format';
import type { Tone } from '../../kit/notice';

type Props = { title: string; time?: string; tone?: Tone; children: ComponentChildren };

export function Step({ title, time, tone = 'neutral', children }: Props) {
  return (
    <li data-tone={tone}>
      <div class="log-step-head">
        <h3>{title}</h3>
        {time && <time dateTime={time}>{formatTime(time, 'seconds')}</time>}
      </div>
      <div class="stack tight">{children}</div>
    </li>
  );
}
