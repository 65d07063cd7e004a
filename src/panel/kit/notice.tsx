import type { ComponentChildren } from 'preact';
import { Icon, type IconName } from './icon';

export type Tone = 'neutral' | 'info' | 'good' | 'warn' | 'danger';

const ICONS: Record<Tone, IconName> = { neutral: 'info', info: 'info', good: 'check', warn: 'alert', danger: 'alert' };

/** Hatchway's own remark, in a tinted box. `alert` has a screen reader say it when it appears. */
export function Notice({ tone, alert, children }: { tone: Tone; alert?: boolean; children: ComponentChildren }) {
  return (
    <div class="notice" data-tone={tone} role={alert ? 'alert' : undefined}>
      <Icon name={ICONS[tone]} />
      <div class="stack tight grow">
        {Array.isArray(children) && isSentence(children) ? <p>{children}</p> : children}
      </div>
    </div>
  );
}

/** Text with elements in it, as `rich` gives, must flow as one paragraph. */
function isSentence(children: unknown[]): boolean {
  return children.some((child) => typeof child === 'string' && child !== '');
}
