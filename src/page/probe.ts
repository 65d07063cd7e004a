/** Tells a method that passes its tools on to the wrapper from one that keeps them. Only a call can show that. */

import { RESERVED_PREFIX } from '../protocol/tool';
import {
  AbortController,
  abort,
  apply,
  getOwnPropertyDescriptor,
  intercept,
  isObjectLike,
  later,
  ownKeys,
  Promise,
  table,
} from './builtins';
import { type Context, PROVIDE, REGISTER, registerOwner } from './model-context';

const NAME = `${RESERVED_PREFIX}probe_`;
/** A site's wrapper may wait for something before it calls through. */
const ARRIVAL_MS = 500;

/** `tried` is the method that was last seen, and `keeper` one whose probe did not arrive. */
type Trial = { tried?: unknown; keeper?: unknown };

/** `found`: a method has turned out to keep its tools. `missed`: one of the site's tools has gone around the wrapper. */
export function createProbe(found: () => void, missed: () => void) {
  const arrived = table<true>();
  const wrapped: (() => unknown)[] = [];
  /** By path, since a getter may make a new object at each read. */
  const shims = table<Trial>();
  let count = 0;

  /** A wrapper may have added to the name. */
  const hasArrived = (name: string) => `${ownKeys(arrived)}`.includes(name);

  function keeperOf(context: Context, trial: Trial): unknown {
    const method = context[REGISTER];
    if (method === trial.tried || trial.keeper) return trial.keeper;
    trial.tried = method;
    const name = NAME + ++count;
    const controller = new AbortController();
    const tool = { name, description: 'Does nothing', inputSchema: { type: 'object' }, execute() {} };
    (async () => context[REGISTER](tool, { signal: controller.signal }))().catch(() => {});
    later(() => {
      abort(controller);
      if (hasArrived(name)) return;
      trial.keeper = method;
      found();
    }, ARRIVAL_MS);
  }

  return {
    /** For a context that has just been wrapped. No probe gets further than this. */
    watch(context: Context): void {
      const owner = registerOwner(context);
      intercept(owner, REGISTER, (original, self, args) => {
        // A real tool that arrives shows as much as a probe, and so most sites never see one.
        trial.tried = context[REGISTER];
        if (trial.keeper === trial.tried) trial.keeper = undefined;
        // By its descriptor, because a getter of the site's must run only once.
        const name = isObjectLike(args[0]) && getOwnPropertyDescriptor(args[0], 'name')?.value;
        if (typeof name !== 'string') return apply(original, self, args);
        arrived[name] = true;
        return count && name.includes(NAME) ? Promise.resolve() : apply(original, self, args);
      });
      // The API's former way in. A context that still has it may or may not build it on `registerTool`.
      intercept(owner, PROVIDE, (original, self, args) => {
        const name = (args[0] as { tools?: { name?: string }[] } | undefined)?.tools?.[0]?.name;
        if (name) later(() => hasArrived(name) || missed(), ARRIVAL_MS);
        return apply(original, self, args);
      });
      const trial: Trial = { tried: context[REGISTER] };
      wrapped.push(() => keeperOf(context, trial));
    },
    /** Whether the `registerTool` of a wrapped context has been replaced by one that goes around the wrapper. */
    isBypassed: () => wrapped.some((keeper) => keeper()),
    /** Whether another context passes its tools on, or is still being tried. */
    isShim(context: Context, path: string): boolean {
      shims[path] ??= {};
      return !keeperOf(context, shims[path]);
    },
  };
}
