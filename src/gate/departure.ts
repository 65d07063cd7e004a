/** No event says that a navigation came to nothing, so it is taken to be over after this long. */
const NAVIGATION_MS = 5000;

/**
 * Chromium 156 crashes, with all its windows, if a document that has tools calls `getTools()` in the moment when the
 * next one replaces it. This keeps the gate's own calls clear of navigations. It must listen before the first tool
 * comes, because a navigation may have begun by then.
 */
export function watchDeparture() {
  let settlesAt = 0;
  addEventListener('beforeunload', () => {
    settlesAt = performance.now() + NAVIGATION_MS;
  });

  /** Waits out one navigation only: a page must not put `work` off for ever. */
  return function whenStaying(work: () => void, delay: number): void {
    setTimeout(() => setTimeout(work, settlesAt - performance.now()), delay);
  };
}
