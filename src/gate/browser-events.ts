import { RESERVED_PREFIX } from '../protocol/tool';
import { type ModelContext, muteEvents } from './model-context';

/** An event that has not come by then never will, and must not cost the page a later one. */
const PATIENCE_MS = 1000;

export type BrowserEvents = ReturnType<typeof createBrowserEvents>;

/** Keeps from the page those of the browser's events that it would not get without Hatchway, or not yet. */
export function createBrowserEvents(isForm: (name: string) => boolean) {
  const registered = new Set<string>();
  /** The `toolchange` events that are on their way: one for each registration and removal, in order. */
  let coming: { isExtra: boolean }[] = [];
  let timer: ReturnType<typeof setTimeout> | undefined;

  function expectChange(name: string) {
    // Whoever hears of the change before it finds Hatchway's own tool in the list as well.
    const change = { isExtra: coming.length > 0 && name.startsWith(RESERVED_PREFIX) };
    coming.push(change);
    clearTimeout(timer);
    timer = setTimeout(() => coming.splice(0), PATIENCE_MS);
    return change;
  }

  return {
    /** For a registration that the browser has just been given. */
    follow(name: string, registration: Promise<void>, signal: AbortSignal): void {
      if (signal.aborted) return;
      registered.add(name);
      const change = expectChange(name);
      let isRefused = false;
      signal.addEventListener('abort', () => isRefused || expectChange(name));
      registration.catch((error) => {
        isRefused = error !== signal.reason;
        if (isRefused) coming = coming.filter((other) => other !== change);
      });
    },

    /** `onOther` hears of each change that is not one of the gate's. */
    mute(context: ModelContext, onOther: () => void): void {
      muteEvents(context, {
        toolchange: () => (coming.length ? coming.shift()?.isExtra : void onOther()),
        // The browser announces a call as it reaches the gate, and a site may act on that. The gate does after the verdict.
        toolactivated: (name) => registered.has(name),
        toolcancel: (name) => registered.has(name) && !isForm(name),
      });
    },
  };
}
