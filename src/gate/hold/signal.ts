/** How much a new document holds back until the worker has answered. */
export type Presumption = 'everything' | 'real_input';

type Shared = { hatchwayPresumed?: Presumption; hatchwayPresume?: (what: Presumption) => void };

/** The gate and the scripts that a hold registers share one isolated world, and may run in either order. */
const shared = globalThis as Shared;

export function presume(what: Presumption): void {
  if (shared.hatchwayPresume) shared.hatchwayPresume(what);
  else shared.hatchwayPresumed = what;
}

export function onPresumption(listener: (what: Presumption) => void): void {
  shared.hatchwayPresume = listener;
  if (shared.hatchwayPresumed) listener(shared.hatchwayPresumed);
}
