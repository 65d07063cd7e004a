import { thrownError } from '../protocol/report';
import { RESERVED_PREFIX } from '../protocol/tool';
import { type ModelContext, registerNatively } from './model-context';
import type { PageLine } from './page-line';
import type { Host } from './shelf';
import type { Call } from './tool';

/** Lists tools with the browser, from this world, and with the page's polyfill if it has one. */
export function createHost(
  api: () => { context?: ModelContext; hasPolyfill: boolean },
  page: PageLine | undefined,
  call: Call,
): Host {
  async function execute(name: string, input: unknown, signal?: AbortSignal): Promise<unknown> {
    const returned = await call(name, input, signal);
    if (returned.kind === 'threw') throw thrownError(returned);
    // The browser passes a string on as it is, and would have made this one from the site's value.
    return returned.kind === 'undefined' ? undefined : returned.text;
  }

  return async (definition, signal) => {
    const { name } = definition;
    const { context, hasPolyfill } = api();
    const own = name.startsWith(RESERVED_PREFIX);
    const inPage = (hasPolyfill || own) && page?.start({ do: 'list', json: JSON.stringify(definition), own }, signal);
    if (context) return registerNatively(context, definition, (input, cancel) => execute(name, input, cancel), signal);
    signal.throwIfAborted();
    const listed = inPage && (await inPage.done);
    if (listed && listed.kind === 'threw') throw thrownError(listed);
  };
}
