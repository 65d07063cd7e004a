/** All that the page script knows about the shape of the WebMCP API. */

import type { SiteHooks } from '../protocol/tool';
import {
  apply,
  bare,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  isAborted,
  isObjectLike,
  ownKeys,
  stringify,
} from './builtins';

export const PROPERTY = 'modelContext';
export const REGISTER = 'registerTool';

export type Callback = (...args: unknown[]) => unknown;
export type Members = Record<string, unknown>;
export type Context = EventTarget & { registerTool: Callback; getTools?: () => Promise<{ name: string }[]> };

export function isContext(value: unknown): value is Context {
  return isObjectLike(value) && typeof value[REGISTER] === 'function';
}

const functionSource = Function.prototype.toString;

/** The context behind `Document.prototype`, which is the browser's or a polyfill's, and one that shadows it. */
export function findContexts(): { base?: Context; native: boolean; shadow?: Context } {
  const get = getOwnPropertyDescriptor(Document.prototype, PROPERTY)?.get;
  const inherited: unknown = get && apply(get, document, []);
  const own: unknown = getOwnPropertyDescriptor(document, PROPERTY) && Reflect.get(document, PROPERTY);
  if (!isContext(inherited)) return { base: isContext(own) ? own : undefined, native: false };
  return {
    base: inherited,
    native: /\[native code]/.test(apply(functionSource, get, [])),
    shadow: isContext(own) && own !== inherited ? own : undefined,
  };
}

/** The object on which `registerTool` is defined: the context itself or one of its prototypes. */
export function registerOwner(context: object): object {
  const parent = getPrototypeOf(context);
  return getOwnPropertyDescriptor(context, REGISTER) || !parent ? context : registerOwner(parent);
}

const HINTS = ['consequentialHint', 'debugging', 'readOnlyHint', 'untrustedContentHint'];
const KNOWN = bare({ annotations: 1, description: 1, execute: 1, inputSchema: 1, name: 1, title: 1, hatchway: 1 });

/** Members that this browser may not read yet. Only plain data is taken, so that no getter runs that would not natively. */
function unknownMembers(source: Members, known: object): Members {
  const members: Members = bare({});
  const keys = ownKeys(source);
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index];
    if (typeof key !== 'string' || key in known) continue;
    try {
      const { enumerable, value } = getOwnPropertyDescriptor(source, key) ?? {};
      if (enumerable && typeof value !== 'function' && stringify(value) !== undefined) members[key] = value;
    } catch {
      // Not JSON, so no browser would show it to an agent.
    }
  }
  return members;
}

function readAnnotations(source: unknown): unknown {
  if (!isObjectLike(source)) return source === null ? bare({}) : source;
  const hints: Members = bare({});
  for (let index = 0; index < HINTS.length; index++) {
    const hint = HINTS[index] ?? '';
    const value = source[hint];
    hints[hint] = value === undefined ? undefined : !!value;
  }
  return bare({ ...unknownMembers(source, hints), ...hints });
}

const text = (value: unknown) => (value === undefined ? undefined : `${value}`);

function readOrigins(source: unknown): unknown {
  if (!isObjectLike(source) || !(Symbol.iterator in source)) return source;
  const origins: string[] = [];
  for (const origin of source as unknown as Iterable<unknown>) origins[origins.length] = `${origin}`;
  return origins;
}

function isSignal(value: unknown): value is AbortSignal {
  try {
    isAborted(value as AbortSignal);
    return true;
  } catch {
    return false;
  }
}

/** The site's `hatchway` member. */
export type Hooks = { domain?: unknown; keywords?: unknown; available?: unknown; stage?: unknown };

export function readHooks(tool: Members): Hooks | undefined {
  return 'hatchway' in tool && isObjectLike(tool.hatchway) ? tool.hatchway : undefined;
}

function describeHooks({ domain, keywords, available, stage }: Hooks): SiteHooks {
  return bare({
    domain: typeof domain === 'string' ? domain : undefined,
    keywords: Array.isArray(keywords) ? keywords.filter((word) => typeof word === 'string') : undefined,
    available: typeof available === 'function' || undefined,
    stage: typeof stage === 'function' || undefined,
  });
}

export type Registration = { name: string; definition: string; execute: Callback; hooks?: Hooks; signal?: AbortSignal };

/**
 * Reads the arguments of `registerTool` once each, in the browser's order, so that a getter or a later change
 * cannot show the gate one tool and the browser another. For arguments that the browser would refuse it gives a
 * copy without the site's callback: passed on, that earns the browser's own error.
 */
export function readRegistration(args: unknown[], hooksOfLibrary?: Hooks): Registration | { refused: unknown[] } {
  const tool = args[0];
  const options = args[1] ?? bare({});
  if (!isObjectLike(tool)) return { refused: args };
  const annotations = readAnnotations(tool.annotations);
  const description = text(tool.description);
  const { execute, inputSchema } = tool;
  const name = text(tool.name);
  const title = text(tool.title);
  const exposedTo = isObjectLike(options) ? readOrigins(options.exposedTo) : undefined;
  const signal = isObjectLike(options) ? options.signal : undefined;
  const members = bare({ name, title, description, inputSchema, annotations });
  const hooks = hooksOfLibrary ?? readHooks(tool);

  if (
    name !== undefined &&
    description !== undefined &&
    typeof execute === 'function' &&
    isObjectLike(options) &&
    (annotations === undefined || isObjectLike(annotations)) &&
    (inputSchema === undefined || (typeof inputSchema === 'object' && inputSchema !== null)) &&
    (exposedTo === undefined || Array.isArray(exposedTo)) &&
    (signal === undefined || isSignal(signal))
  ) {
    const extras = unknownMembers(tool, KNOWN);
    const more = {
      exposedTo,
      extras: ownKeys(extras).length ? extras : undefined,
      hooks: hooks && describeHooks(hooks),
    };
    try {
      return {
        name,
        definition: stringify(bare({ ...members, ...more })),
        execute: execute as Callback,
        hooks,
        signal,
      };
    } catch {
      // A schema that is not JSON.
    }
  }
  const inert = typeof execute === 'function' ? () => {} : execute;
  return {
    refused: [bare({ ...members, execute: inert }), isObjectLike(options) ? bare({ exposedTo, signal }) : options],
  };
}

/** The arguments with which a polyfill or library is asked to list a definition. */
export function registerArguments(definition: Members, execute: Callback, signal: AbortSignal): unknown[] {
  const { exposedTo, extras, hooks: _hooks, form: _form, ...members } = definition;
  return [{ ...(extras as Members), ...members, execute }, exposedTo ? { exposedTo, signal } : { signal }];
}

/** The site's tool with another callback. Its known members may be inherited, as those of a class are. */
export function withCallback(tool: Members, execute: Callback): Members {
  const { name, title, description, inputSchema, annotations } = tool;
  return { name, title, description, inputSchema, annotations, ...tool, execute };
}

/** What the browser fires on the context when an agent fills a form, or gives up on it. */
export function activityEvent(type: string, toolName: string): Event {
  return Object.defineProperty(new Event(type), 'toolName', { value: toolName, enumerable: true });
}

/** The members of `SubmitEvent` through which a site tells an agent's submit from a person's, and answers it. */
export const AGENT_INVOKED = 'agentInvoked';
export const RESPOND_WITH = 'respondWith';
