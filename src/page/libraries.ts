import { type Returned, returnedValue, thrownError } from '../protocol/report';
import { apply, intercept, isObjectLike, onAbort, Promise, parse, stringify, table } from './builtins';
import type { Channel } from './channel';
import {
  type Callback,
  type Context,
  type Hooks,
  REGISTER,
  readHooks,
  registerArguments,
  registerOwner,
  withCallback,
} from './model-context';

export type Libraries = ReturnType<typeof createLibraries>;

/**
 * A polyfill, and a library that shadows `document.modelContext`, call a tool's callback from inside the page.
 * They are given a forwarder to the gate in its place. The site's callback stays with the registry, so a call is
 * decided once and runs once by whichever way it arrives.
 */
export function createLibraries(channel: Channel) {
  const waiting = table<(returned: Returned) => void>();
  /** The site's own callbacks, for when the shadowing library passes its tools on to the context beneath it. */
  const beneath = table<{ execute: Callback; hooks?: Hooks }>();
  let listOnPolyfill: Callback | undefined;
  let listOnShadow: Callback | undefined;
  let mirroring = false;
  let count = 0;

  function forwarder(name: string): Callback {
    return (input, options) =>
      new Promise((resolve, reject) => {
        const id = ++count;
        const signal = isObjectLike(options) && options.signal instanceof AbortSignal ? options.signal : undefined;
        const follower = signal && onAbort(signal, () => channel.send({ type: 'cancel', id }));
        waiting[id] = (returned) => {
          void follower;
          if (returned.kind === 'threw') reject(thrownError(returned));
          else resolve(returnedValue(returned));
        };
        channel.send({ type: 'call', id, name, input: stringify(input) ?? '{}' });
      });
  }

  function mirror(definition: string, signal: AbortSignal): void {
    const members = parse(definition);
    mirroring = true;
    try {
      const listed = listOnShadow?.(...registerArguments(members, forwarder(members.name), signal));
      Promise.resolve(listed).catch(() => {});
    } finally {
      mirroring = false;
    }
  }

  return {
    /** True while the shadowing library is being given one of Hatchway's tools, which the context beneath has already. */
    isMirroring: () => mirroring,
    hasShadow: () => !!listOnShadow,

    takeBeneath(name: unknown) {
      if (typeof name !== 'string') return undefined;
      const original = beneath[name];
      delete beneath[name];
      return original;
    },

    usePolyfill(context: Context): void {
      const register = context[REGISTER];
      listOnPolyfill = (...args) => apply(register, context, args);
    },

    wrapShadow(context: Context): void {
      const register = context[REGISTER];
      listOnShadow = (...args) => apply(register, context, args);
      intercept(registerOwner(context), REGISTER, (original, self, [tool, ...rest]) => {
        if (!isObjectLike(tool)) return apply(original, self, [tool, ...rest]);
        const { name, execute } = tool;
        if (typeof execute !== 'function') return apply(original, self, [tool, ...rest]);
        beneath[`${name}`] = { execute: execute as Callback, hooks: readHooks(tool) };
        return apply(original, self, [withCallback(tool, forwarder(`${name}`)), ...rest]);
      });
    },

    /** `own`: one of Hatchway's tools, which a shadowing library would not otherwise offer on its transport. */
    list(definition: string, own: boolean, signal: AbortSignal): unknown {
      const members = parse(definition);
      const listed = listOnPolyfill?.(...registerArguments(members, forwarder(members.name), signal));
      if (own) mirror(definition, signal);
      return listed;
    },

    answer(id: number, returned: Returned): void {
      waiting[id]?.(returned);
      delete waiting[id];
    },
  };
}
