import type { FormMessage } from '../protocol/page-messages';
import { apply, DOMException, getPrototypeOf, intercept, Promise, stringify } from './builtins';

type Ended = Extract<FormMessage, { type: 'form_ended' }>;
type Caller = { name: unknown; input?: string; error?: Ended['error']; resolve(value: null): void };

/**
 * To the browser a guarded form is a script tool, which can give `executeTool` neither a reason for its failure nor
 * the `null` of a navigation. This gives both to callers in the form's own page. It guards nothing.
 */
export function passOnFormEndings(context: object, formNames: Set<unknown>): (ended: Ended) => void {
  const callers = new Set<Caller>();
  intercept(getPrototypeOf(context) as object, 'executeTool', (execute, self, args) => {
    const result = apply(execute, self, args) as Promise<unknown>;
    const name = (args[0] as { name?: unknown } | undefined)?.name;
    // An opaque origin may call no tool, and is told so at once.
    if (!formNames.has(name) || origin === 'null') return result;
    return new Promise((resolve, reject) => {
      const caller: Caller = { name, resolve };
      const fail = (given: Error) => {
        const { error } = caller;
        // Chrome 156 has this one name for all failures.
        reject(
          error ? new DOMException(error.message, given.name === 'UnknownError' ? given.name : error.name) : given,
        );
      };
      result.then(resolve, fail).then(() => callers.delete(caller));
      try {
        caller.input = stringify(args[1] ?? {});
        callers.add(caller);
      } catch {
        // The browser refuses an input that is not JSON.
      }
    });
  });

  return ({ name, input, error }) => {
    const [first, ...twins] = [...callers].filter((caller) => caller.name === name && caller.input === input);
    if (!first) return;
    callers.delete(first);
    first.error = error;
    // Calls with the same input cannot be told apart, and a later one may be the one that has ended.
    for (const twin of twins) twin.error ??= error;
    if (!error) first.resolve(null);
  };
}
