import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isArmed, observe, type Watch } from './arming';

// Layout can shift with no event to tell of it, so the control is also looked at on a timer.
const LOOK_EVERY = 50;

function inViewport({ top, bottom, height }: DOMRect): boolean {
  return height > 0 && bottom > 0 && top < innerHeight;
}

/** Watches a control, and the `<article>` around it. `wasArmedAt` looks once more, so it never trusts the timer. */
export function useArming(control: RefObject<HTMLElement | null>, subject: string, enabled: boolean) {
  const watch = useRef<Watch | undefined>(undefined);
  const [armed, setArmed] = useState(false);

  function look(): void {
    if (!control.current) return;
    const { x, y } = control.current.getBoundingClientRect();
    const card = (control.current.closest('article') ?? control.current).getBoundingClientRect();
    const { scrollTop, scrollHeight } = document.documentElement;
    const visible = enabled && document.visibilityState === 'visible' && inViewport(card);
    const now = performance.now();
    const sighting = { subject, visible, x, y, cardTop: card.top + scrollTop, scrollTop, scrollHeight };
    watch.current = observe(watch.current, sighting, now);
    setArmed(isArmed(watch.current, now));
  }

  useLayoutEffect(() => {
    look();
    const timer = setInterval(look, LOOK_EVERY);
    const layout = new ResizeObserver(look);
    layout.observe(document.body);
    const listening = new AbortController();
    for (const type of ['scroll', 'visibilitychange']) document.addEventListener(type, look, listening);
    return () => {
      clearInterval(timer);
      layout.disconnect();
      listening.abort();
    };
  }, [subject, enabled]);

  function wasArmedAt(time: number): boolean {
    look();
    return isArmed(watch.current, time) && !!control.current && inViewport(control.current.getBoundingClientRect());
  }

  return { armed, wasArmedAt };
}
