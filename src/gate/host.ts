import { thrownError } from '../protocol/report';
import { RESERVED_PREFIX } from '../protocol/tool';
import type { BrowserEvents } from './browser-events';
import { type ModelContext, registerNatively } from './model-context';
import type { PageLine } from './page-line';
import type { Call } from './tool';
import type { Host } from './tool-list';

/** Lists tools with the browser, from this world, and with the page's polyfill if it has one. */
export function createHost(
  api: () => { context?: ModelContext; hasPolyfill: boolean },
  events: BrowserEvents,
  page: PageLine | undefined,
  call: Call,
): Host {
  async function execute(name: string, input: unknown, options: { signal: AbortSignal }): Promise<unknown> {
    const returned = await call(name, input, options.signal, { options });
    if (returned.kind === 'threw') throw thrownError(returned);
    // The browser passes a string on as it is, and would have made this one from the site's value.
    return returned.kind === 'undefined' ? undefined : returned.text;
  }

  return async (definition, signal) => {
    const { name } = definition;
    const { context, hasPolyfill } = api();
    const own = name.startsWith(RESERVED_PREFIX);
    const inPage = (hasPolyfill || own) && page?.start({ do: 'list', json: JSON.stringify(definition), own }, signal);
    if (context) {
      const registration = registerNatively(context, definition, (...args) => execute(name, ...args), signal);
      events.follow(name, registration, signal);
      return registration;
    }
    signal.throwIfAborted();
    const listed = inPage && (await inPage.done);
    if (listed && listed.kind === 'threw') throw thrownError(listed);
  };
}
