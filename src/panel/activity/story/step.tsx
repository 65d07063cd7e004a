import type { ComponentChildren } from 'preact';
import type { Tone } from '../../kit/notice';
import { StepTime } from '../times';

type Props = { title: string; time?: string; began?: string; tone?: Tone; children: ComponentChildren };

export function Step({ title, time, began, tone = 'neutral', children }: Props) {
  return (
    <li data-tone={tone}>
      <div class="log-step-head">
        <h3>{title}</h3>
        {time && <StepTime time={time} began={began ?? time} />}
      </div>
      <div class="stack tight">{children}</div>
    </li>
  );
}
