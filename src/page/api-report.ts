import { later, listen } from './builtins';
import type { Channel } from './channel';
import { type Context, findContexts } from './model-context';
import { otherContexts, otherMethods } from './other-apis';
import { createProbe } from './probe';

const LISTING_MS = 100;
/** The search takes a fraction of a millisecond, and still stays out of the page's load. */
const FIRST_WAIT_MS = 500;
/** Nothing tells of a host that defines its context late. So the search is repeated, ever more rarely, for a minute. */
const LAST_WAIT_MS = 64_000;

/** Runs `work` once, `ms` after the first of any number of calls. */
function batched(work: () => void, ms: number): () => void {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    later(() => {
      isDue = false;
      work();
    }, ms);
  };
}

/** Nothing if the context cannot say. */
async function namesIn(context: Context): Promise<string[] | undefined> {
  try {
    return (await context.getTools?.())?.map((tool) => tool.name);
  } catch {
    return undefined;
  }
}

/** Tells the gate of what it cannot see from its own world. `lookAgain` wraps a context that has come since. */
export function createApiReport(channel: Channel, lookAgain: () => void) {
  const probe = createProbe(search, unwrapped);
  const searchSoon = batched(search, FIRST_WAIT_MS);
  let wasMissed = false;
  /** The page has tools, or the person is looking at it. */
  let isAsked = false;
  let told = '';

  function search(): void {
    lookAgain();
    const { base, native } = findContexts();
    const isUnwrapped = wasMissed || probe.isBypassed();
    const unknown = otherContexts(probe.isShim);
    if (base && native && isAsked) unknown.push(...otherMethods(base));
    const found = `${isUnwrapped || ''}${unknown}`;
    if (found !== told) channel.send({ type: 'apis', isUnwrapped, unknown });
    told = found;
  }

  function unwrapped(): void {
    if (!wasMissed) later(search, 0);
    wasMissed = true;
  }

  function searchOften(): void {
    for (let ms = FIRST_WAIT_MS; ms <= LAST_WAIT_MS; ms *= 2) later(search, ms - FIRST_WAIT_MS);
  }

  listen(window, 'load', () => later(searchOften, FIRST_WAIT_MS));
  listen(window, 'visibilitychange', searchSoon);
  channel.receive(({ type }) => {
    if (type === 'registered' || type === 'task') searchSoon();
    if (type !== 'search') return;
    isAsked = true;
    later(search, 0);
  });

  return {
    unwrapped,
    watchWrapper: probe.watch,

    /** Reports what a polyfill lists. `late`: it may have had tools before the wrapper. */
    followListing(context: Context, late: boolean): void {
      async function report(): Promise<void> {
        const names = await namesIn(context);
        if (names) channel.send({ type: 'listed', names });
        else if (late) unwrapped();
      }
      if (late) report();
      try {
        context.addEventListener('toolchange', batched(report, LISTING_MS));
      } catch {
        // It has no events.
      }
    },

    /** A library that was wrapped late still has the site's own callback for each tool that it had by then. */
    checkEmpty: async (shadow: Context) => (await namesIn(shadow))?.length === 0 || unwrapped(),
  };
}
