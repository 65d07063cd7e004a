// What a form sends, by the browser's own word.
import { withoutClock } from '../../protocol/clock-values';
import { rootOf } from './controls';

export type Entries = Map<string, string[]>;

/** Stands for a value that the page makes anew each time, such as a nonce. */
const EVER_NEW = '…';

/** Unless `isReal`, the page's `formdata` listeners do not hear of it. */
export function formDataOf(form: HTMLFormElement, isReal: boolean, submitter?: HTMLElement | null): FormData {
  const first = rootOf(form);
  const mute = (event: Event) => event.stopImmediatePropagation();
  if (!isReal) EventTarget.prototype.addEventListener.call(first, 'formdata', mute, true);
  try {
    return new FormData(form, submitter);
  } finally {
    EventTarget.prototype.removeEventListener.call(first, 'formdata', mute, true);
  }
}

export function groupEntries(data: FormData): Entries {
  const entries: Entries = new Map();
  for (const [name, value] of data) {
    const text = typeof value === 'string' ? value : value.name && `${value.name} (${value.size} B)`;
    entries.set(name.trim(), [...(entries.get(name.trim()) ?? []), text]);
  }
  return entries;
}

export const entriesOf = (form: HTMLFormElement, isReal: boolean) => groupEntries(formDataOf(form, isReal));

/** The real entries. Of those that a listener adds, a nonce or the time would never compare equal, so they get a mark. */
export function steadyEntriesOf(form: HTMLFormElement): Entries {
  const [own, real] = [entriesOf(form, false), entriesOf(form, true)];
  const added = [...real].filter(([name, values]) => `${own.get(name)}` !== `${values}`);
  const again = added.length ? entriesOf(form, true) : real;
  const isClock = (value: string) => withoutClock(Number(value) || value, Date.now()) === 'now';
  for (const [name, values] of added)
    if (`${again.get(name)}` !== `${values}` || values.some(isClock)) real.set(name, [EVER_NEW]);
  return real;
}
