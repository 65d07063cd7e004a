// Passing messages. The shell draws them, in live regions.
import { signal } from '@preact/signals';

const TOAST_LIFE = { good: 4000, danger: 15_000 };
const ANNOUNCEMENT_LIFE = 10_000;

export const currentToast = signal<{ text: string; tone: 'good' | 'danger' }>();
export const announcement = signal({ text: '', turn: 0 });

export function toast(text: string, tone: 'good' | 'danger' = 'good'): void {
  const shown = { text, tone };
  currentToast.value = shown;
  setTimeout(() => {
    if (currentToast.value === shown) currentToast.value = undefined;
  }, TOAST_LIFE[tone]);
}

/** Says `text` to a screen reader only. */
export function announce(text: string): void {
  const turn = announcement.peek().turn + 1;
  announcement.value = { text, turn };
  // Someone who reads through the panel later should not come upon old news.
  setTimeout(() => {
    if (announcement.value.turn === turn) announcement.value = { text: '', turn };
  }, ANNOUNCEMENT_LIFE);
}
