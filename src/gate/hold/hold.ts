// Keeps input from a page while the worker holds it. The listeners are there from the document's start, so that none
// of the page's comes before them.
import type { Browser } from 'wxt/browser';
import { EXEMPT_ATTRIBUTE, HOLD_PORT, type PageHold, type PageInput, type PageUse } from '../../protocol/hold';
import { EVENTS, inputOf, isFolding, isInDialog, isWithin, mustBeCancelled } from './inputs';
import { hideNotice, showNotice } from './notice';
import { onPresumption, type Presumption } from './signal';
import { noteField, noteFields, restoreField } from './typed-work';

declare const chrome: typeof Browser;

/** A new document waits this long for the worker's word. */
const PRESUMED_MS = 5000;
const ASK_AGAIN_MS = 250;
/** A tool's code may click a moment after it has returned. */
const AFTER_A_CALL_MS = 1000;
/** One attempt is several events. */
const TOLD_EVERY_MS = 500;

/** Forms that an allowed call has filled, and that wait for their own button. */
export const awaitingPress = new Set<HTMLFormElement>();

function pressesAwaitedForm({ target }: Event): boolean {
  const form = target instanceof Element && (target.closest('button, input') as HTMLInputElement | null)?.form;
  return !!form && awaitingPress.has(form);
}

function rootsIn(root: Document | ShadowRoot): (Document | ShadowRoot)[] {
  return [
    root,
    ...[...root.querySelectorAll('*')].flatMap(({ shadowRoot }) =>
      shadowRoot instanceof ShadowRoot ? rootsIn(shadowRoot) : [],
    ),
  ];
}

/** Gives the function that takes the worker's orders. */
export function watchInput(): (hold: PageHold | null) => void {
  let hold: PageHold | null = null;
  let presumed: Presumption | undefined;
  let scriptsPassUntil = 0;
  /** The last real input that was let through. The submit that it causes goes through too. */
  let passed: Event | undefined;
  const toldAt = new Map<boolean, number>();

  function tell(use: PageUse): void {
    const port = chrome.runtime.connect({ name: HOLD_PORT });
    port.onDisconnect.addListener(() => {
      void chrome.runtime?.lastError;
      // The worker may have stopped before it answered.
      if (!use)
        setTimeout(() => presumed && Date.now() < (hold?.until ?? 0) && chrome.runtime?.id && tell(null), ASK_AGAIN_MS);
    });
    port.postMessage(use);
  }

  function report(input: PageInput | undefined, isBlocked: boolean): void {
    if (!input || performance.now() < (toldAt.get(isBlocked) ?? -Infinity) + TOLD_EVERY_MS) return;
    toldAt.set(isBlocked, performance.now());
    if (isBlocked) showNotice();
    tell({ input, isBlocked });
  }

  /** `isScripted`: a submit is trusted even if a script made it, but real input would have been stopped before it. */
  function isAccountedFor(event: Event, isScripted: boolean, { scriptsPass }: PageHold): boolean {
    if (isWithin(event, `[${EXEMPT_ATTRIBUTE}]`) || pressesAwaitedForm(event)) return true;
    if (!isScripted) return false;
    if (passed && event.timeStamp - passed.timeStamp < TOLD_EVERY_MS && event.isTrusted) return true;
    return scriptsPass || presumed === 'real_input';
  }

  /** What is likely the person's confirmation or a call's own late click, but may be an agent's. It is told as a use. */
  function isTolerated(event: Event, isScripted: boolean, { blocks, confirming }: PageHold): boolean {
    // These only tell of an edit that has been made: typed work that lost the focus, or what no event could stop.
    if (!blocks || (event.isTrusted && (event.type === 'change' || event.type === 'input'))) return true;
    if (confirming && Date.now() < confirming.until && (confirming.anywhere || isInDialog(event))) return true;
    return isScripted && performance.now() < scriptsPassUntil;
  }

  function onInput(event: Event, input = () => inputOf(event)): void {
    if (hold && (!chrome.runtime?.id || Date.now() >= hold.until)) take(null);
    if (!hold) return;
    const isScripted = !event.isTrusted || event.type === 'submit' || event.type === 'navigate';
    const isKnown = isAccountedFor(event, isScripted, hold);
    if (isKnown || isTolerated(event, isScripted, hold)) {
      if (!isScripted && event.type !== 'change' && event.type !== 'input') passed = event;
      if (!isKnown && event.type !== 'change') report(input(), false);
      if (event.type === 'input' || event.type === 'change') noteField(event);
      return;
    }
    event.stopImmediatePropagation();
    if (isFolding(event)) return;
    if (event.type === 'navigate' || mustBeCancelled(event)) event.preventDefault();
    restoreField(event);
    report(input(), true);
  }

  const onUncomposed = (event: Event) => event.composed || onInput(event);

  /** `form.submit()` fires no `submit`. */
  function onNavigate(event: Event): void {
    const isSubmit = Reflect.get(event, 'formData') || Reflect.get(event, 'sourceElement') instanceof HTMLFormElement;
    if (isSubmit && hold?.blocks) onInput(event, () => 'submit');
  }

  function listen(): void {
    for (const type in EVENTS) addEventListener(type, onInput, { capture: true, passive: type.startsWith('touch') });
  }

  function take(next: PageHold | null): void {
    if (hold?.scriptsLinger && !next?.scriptsLinger) scriptsPassUntil = performance.now() + AFTER_A_CALL_MS;
    [hold, presumed] = [next, undefined];
    if (!next?.blocks) hideNotice();
    if (!next) return;
    for (const root of rootsIn(document)) {
      noteFields(root);
      // These do not leave a shadow root, so the window never hears of them.
      for (const type of root === document ? [] : ['input', 'change', 'submit'])
        root.addEventListener(type, onUncomposed, true);
    }
    // Again, because `document.open()` removes the window's listeners.
    listen();
    Reflect.get(window, 'navigation')?.addEventListener('navigate', onNavigate);
  }

  listen();
  onPresumption((what) => {
    take({ blocks: true, scriptsPass: false, until: Date.now() + PRESUMED_MS });
    presumed = what;
    tell(null);
  });
  // It may have ended while the document was in the back/forward cache.
  addEventListener('pageshow', () => hold && chrome.runtime?.id && tell(null));
  return take;
}
