import type { PageQuestion, Reply } from '../protocol/page-messages';
import { returnedValue, thrownError } from '../protocol/report';
import {
  AbortController,
  abort,
  anySignal,
  apply,
  intercept,
  isObjectLike,
  onAbort,
  Promise,
  parse,
  plainJson,
  table,
} from './builtins';
import type { Channel } from './channel';
import { type Hooks, readHooks } from './hooks';
import { asMcpResult } from './mcp-result';
import {
  type Callback,
  type Context,
  type Members,
  REGISTER,
  registerArguments,
  registerOwner,
  withCallback,
} from './model-context';

export type Libraries = ReturnType<typeof createLibraries>;

/** The context's method as it is now, whatever is put in front of it later. */
function registerOf(context: Context): Callback {
  const register = context[REGISTER];
  return (...args) => apply(register, context, args);
}

/**
 * A polyfill, and a library that shadows `document.modelContext`, call a tool's callback from inside the page.
 * They are given a forwarder to the gate in its place. The site's callback stays with the registry, so a call is
 * decided once and runs once by whichever way it arrives.
 */
export function createLibraries(channel: Channel) {
  const waiting = table<{ options?: unknown; follower?: AbortSignal; settle(reply: Reply): void }>();
  /** The site's own callbacks, for when the shadowing library passes its tools on to the context beneath it. */
  const beneath = table<{ execute: Callback; hooks?: Hooks }>();
  /** The registrations that were made for a host which keeps its tools to itself. */
  const adopted = table<AbortController>();
  let listOnPolyfill: Callback | undefined;
  let listOnShadow: Callback | undefined;
  let mirroring = false;
  let count = 0;

  /** `shape` makes of one of Hatchway's answers what the caller can take. */
  function ask(question: PageQuestion, options?: unknown, shape?: (answer: never) => unknown): Promise<unknown> {
    return new Promise((resolve, reject) => {
      const id = ++count;
      const signal = isObjectLike(options) && options.signal instanceof AbortSignal ? options.signal : undefined;
      const settle = (reply: Reply) => {
        if (reply.kind === 'threw') reject(thrownError(reply));
        else resolve(reply.own && shape ? shape(returnedValue(reply) as never) : returnedValue(reply));
      };
      waiting[id] = {
        options,
        settle,
        follower: signal && onAbort(signal, () => channel.send({ type: 'cancel', id })),
      };
      channel.send({ ...question, id });
    });
  }

  function forwarder(name: string, hasOutputSchema = false): Callback {
    // A shadowing library serves MCP, and also offers there the tools of a polyfill beneath it.
    const shape = (answer: never) => (listOnShadow ? asMcpResult(answer, hasOutputSchema) : answer);
    return (input, options) => ask({ type: 'call', name, input: plainJson(input) ?? '{}' }, options, shape);
  }

  function mirror(definition: string, signal: AbortSignal): void {
    // The library checks each input against the schema, and Hatchway's tools take `null` for an unset member.
    const members = parse(definition, (key, value) => (key === 'type' ? [value, 'null'] : value));
    members.inputSchema.type = 'object';
    mirroring = true;
    try {
      const listed = listOnShadow?.(...registerArguments(members, forwarder(members.name), signal));
      Promise.resolve(listed).catch(() => {});
    } finally {
      mirroring = false;
    }
  }

  const withdraw = (name: string) => adopted[name] && abort(adopted[name]);

  return {
    /** True while the shadowing library is being given one of Hatchway's tools, which the context beneath has already. */
    isMirroring: () => mirroring,
    hasShadow: () => !!listOnShadow,

    takeBeneath(name: unknown) {
      if (typeof name !== 'string') return undefined;
      const original = beneath[name];
      delete beneath[name];
      if (original) withdraw(name);
      return original;
    },

    usePolyfill(context: Context): void {
      listOnPolyfill = registerOf(context);
    },

    wrapShadow(context: Context, base: Context): void {
      const passOn = registerOf(base);
      listOnShadow = registerOf(context);
      intercept(registerOwner(context), REGISTER, (original, self, args) => {
        const [tool, options] = args as (Members | undefined)[];
        const execute = tool?.execute;
        if (!tool || typeof execute !== 'function') return apply(original, self, args);
        const name = `${tool.name}`;
        const site = { execute: execute as Callback, hooks: readHooks(tool) };
        args[0] = withCallback(tool, forwarder(name, !!tool.outputSchema));

        /** Passes the tool on in the host's place, or the gate would not know the tool that its forwarder asks for. */
        async function adopt(): Promise<void> {
          const controller = new AbortController();
          const { signal } = controller;
          const registered = passOn(args[0], {
            signal: anySignal([signal, (options?.signal as AbortSignal) ?? signal]),
          });
          // The host may still pass it on later, and then its registration takes the place of this one.
          beneath[name] = site;
          adopted[name] = controller;
          await registered;
        }

        function accepted(value: unknown): unknown {
          if (beneath[name] === site) adopt().catch(() => {});
          return value;
        }

        beneath[name] = site;
        const result = apply(original, self, args);
        return result instanceof Promise ? result.then(accepted) : accepted(result);
      });
      intercept(registerOwner(context), 'unregisterTool', (original, self, args) => {
        withdraw(`${args[0]}`);
        return apply(original, self, args);
      });
    },

    /** `own`: one of Hatchway's tools, which a shadowing library would not otherwise offer on its transport. */
    list(definition: string, own: boolean, signal: AbortSignal): unknown {
      const members = parse(definition);
      const listed = listOnPolyfill?.(...registerArguments(members, forwarder(members.name), signal));
      if (own) mirror(definition, signal);
      return listed;
    },

    ask,
    /** What the library gave a forwarder beside the input. */
    optionsOf: (id: number) => waiting[id]?.options as object | undefined,

    answer(id: number, reply: Reply): void {
      waiting[id]?.settle(reply);
      delete waiting[id];
    },
  };
}
