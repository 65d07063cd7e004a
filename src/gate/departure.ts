/** No event says that a navigation came to nothing, so it is taken to be over after this long. */
const NAVIGATION_MS = 5000;

export type Departure = ReturnType<typeof watchDeparture>;

/** Knows when the document is about to be replaced. It listens before the first tool, because a navigation may have begun by then. */
export function watchDeparture() {
  const waiting = new Set<(nothing?: undefined) => void>();
  let settlesAt = 0;
  const timeLeft = () => settlesAt - performance.now();
  addEventListener('beforeunload', () => {
    settlesAt = performance.now() + NAVIGATION_MS;
    for (const resolve of waiting) resolve();
  });

  return {
    isLeaving: () => timeLeft() > 0,

    /** The document is back from the back/forward cache, so the navigation that took it away is over. */
    cameBack(): void {
      settlesAt = 0;
    },

    /** Runs `work` now, or after the navigation that is under way. Only one: a page must not put it off for ever. */
    whenStaying(work: () => void): void {
      if (timeLeft() > 0) setTimeout(work, timeLeft());
      else work();
    },

    /** The value of `work`, or nothing as soon as a navigation begins. */
    unlessLeaving<T>(work: Promise<T>): Promise<T | undefined> {
      return new Promise((resolve, reject) => {
        waiting.add(resolve);
        work.then(resolve, reject).then(() => waiting.delete(resolve));
      });
    },
  };
}
