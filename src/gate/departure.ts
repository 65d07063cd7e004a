/** No event says that a navigation came to nothing, so it is taken to be over after this long. */
const NAVIGATION_MS = 5000;

/**
 * Chromium 156 crashes, with all its windows, if a document that has tools calls `getTools()` in the moment when the
 * next one replaces it. This keeps the gate's own calls clear of navigations.
 */
export function watchDeparture() {
  let settlesAt = 0;
  const depart = () => {
    settlesAt = performance.now() + NAVIGATION_MS;
  };
  Reflect.get(window, 'navigation')?.addEventListener('navigate', (event: Event) => {
    if (!Reflect.get(event, 'destination').sameDocument) depart();
  });

  /** Waits out one navigation only: a page must not put `work` off for ever. */
  return function whenStaying(work: () => void, delay: number): void {
    // Also fires for the address bar. It costs each navigation a round trip, so only a page with tools listens.
    addEventListener('beforeunload', depart);
    setTimeout(() => setTimeout(work, settlesAt - performance.now()), delay);
  };
}
