// How the person is looking at a log. It is kept with the log's source, and so survives a look at another view.
import { signal } from '@preact/signals';
import type { Filter } from '../../log/store/filter';
import { ANY_TIME, type Period } from './period';

/** What the person has chosen. A `Filter` is made from it. */
export type Choice = Omit<Filter, 'from' | 'to'> & { period: Period };

export type Browsing = ReturnType<typeof newBrowsing>;

export const EVERYTHING: Choice = { period: ANY_TIME };

/** Where the filters have a column of their own. `reviewer.css` names the same width. */
const ROOMY = '(min-width: 900px)';

export function newBrowsing() {
  return { choice: signal(EVERYTHING), showsFilters: signal(matchMedia(ROOMY).matches) };
}
