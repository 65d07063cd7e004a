// What an input event would do to a page.
import type { PageInput } from '../../protocol/hold';

/** The events that act on a page, or that its scripts act on. Each is told to the worker as this, if at all. */
export const EVENTS: Record<string, PageInput | undefined> = {
  click: 'click',
  auxclick: 'click',
  keydown: 'key',
  beforeinput: 'key',
  drop: 'field',
  change: 'field',
  input: 'field',
  submit: 'submit',
  ...Object.fromEntries(
    'pointerdown pointerup mousedown mouseup dblclick contextmenu touchstart touchend keyup keypress paste cut'
      .split(' ')
      .map((type) => [type, undefined]),
  ),
};

/** A press or a key changes these by itself, with no click or `beforeinput` to stop. */
const STEPPED =
  'select, option, input:is([type=range], [type=radio], [type=number], [type*=date], [type=time], [type=month], [type=week])';
const CONTROLS = 'a, button, input, label, select, summary, [role], [onclick]';
const DIALOGS =
  'dialog, [role*=dialog], [aria-modal], [class*=modal i], [id*=modal i], [class*=dialog i], [id*=dialog i]';

export function isWithin(event: Event, selector: string): boolean {
  return event.composedPath().some((node) => node instanceof Element && Element.prototype.matches.call(node, selector));
}

/** A library may mark the whole page while a dialog is open. */
export const isInDialog = (event: Event) => isWithin(event, `:is(${DIALOGS}):not(html, body)`);

/** A click that only opens or closes a `<details>`, whose text the person may need in order to decide. */
export function isFolding(event: Event): boolean {
  const control = event
    .composedPath()
    .find((node) => node instanceof Element && Element.prototype.matches.call(node, CONTROLS));
  return event.type === 'click' && (control as Element | undefined)?.localName === 'summary';
}

/** Scrolling, selecting and copying are the browser's own answers to presses and keys, and those go on. */
export function mustBeCancelled(event: Event): boolean {
  if (event instanceof KeyboardEvent)
    return event.key !== 'Tab' && !event.ctrlKey && !event.metaKey && isWithin(event, STEPPED);
  if (event.type === 'mousedown') return isWithin(event, STEPPED);
  return !!EVENTS[event.type] || event.type === 'paste' || event.type === 'cut';
}

/** What to tell of it. Nothing for a key that only moves about, or for the click that ends a selection. */
export function inputOf(event: Event): PageInput | undefined {
  if (event instanceof KeyboardEvent) {
    const acts = event.key === 'Enter' || (/^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey);
    return event.type === 'keydown' && (acts || mustBeCancelled(event)) ? 'key' : undefined;
  }
  if (event.type === 'mousedown') return mustBeCancelled(event) ? 'click' : undefined;
  if (event.type === 'click' && getSelection()?.isCollapsed === false && !isWithin(event, CONTROLS)) return undefined;
  return event.type === 'auxclick' && (event as MouseEvent).button === 2 ? undefined : EVENTS[event.type];
}
