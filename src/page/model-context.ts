/** All that the page script knows about the shape of the WebMCP API. */

import {
  apply,
  bare,
  getOwnPropertyDescriptor,
  getPrototypeOf,
  isAborted,
  isObjectLike,
  ownKeys,
  parse,
  plainJson,
  stringify,
} from './builtins';
import { describeHooks, type Hooks, readHooks } from './hooks';

export const PROPERTY = 'modelContext';
export const REGISTER = 'registerTool';
export const PROVIDE = 'provideContext';
export const LIST = 'getTools';

export type Callback = (...args: unknown[]) => unknown;
export type Members = Record<string, unknown>;
export type Context = EventTarget & { registerTool: Callback; getTools?: () => Promise<{ name: string }[]> };

export function isContext(value: unknown): value is Context {
  return isObjectLike(value) && typeof value[REGISTER] === 'function';
}

const asContext = (value: unknown) => (isContext(value) ? value : undefined);

const functionSource = Function.prototype.toString;

/** Remembered, because a host can redefine the browser's getter, and the gate still lists tools with the browser. */
let browsers: Context | undefined;

/**
 * The browser's context, or else a polyfill's, and one that the page gets in its place: from `document` itself or
 * from any of its prototypes.
 */
export function findContexts(): { base?: Context; native: boolean; shadow?: Context } {
  const get = getOwnPropertyDescriptor(Document.prototype, PROPERTY)?.get;
  const inherited = asContext(get && apply(get, document, []));
  if (inherited && /\[native code]/.test(apply(functionSource, get, []))) browsers = inherited;
  const seen = asContext((document as unknown as Members)[PROPERTY]);
  const base = browsers ?? inherited ?? seen;
  return { base, native: !!browsers, shadow: seen === base ? undefined : seen };
}

/** The object on which `registerTool` is defined: the context itself or one of its prototypes. */
export function registerOwner(context: object): object {
  const parent = getPrototypeOf(context);
  return getOwnPropertyDescriptor(context, REGISTER) || !parent ? context : registerOwner(parent);
}

const HINTS = ['consequentialHint', 'debugging', 'readOnlyHint', 'untrustedContentHint'];
const KNOWN = bare({
  annotations: 1,
  description: 1,
  execute: 1,
  inputSchema: 1,
  name: 1,
  outputSchema: 1,
  title: 1,
  hatchway: 1,
});

/** Members that this browser may not read yet. Only plain data is taken, so that no getter runs that would not natively. */
function unknownMembers(source: Members, known: object): Members {
  const members: Members = bare({});
  const keys = ownKeys(source);
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index];
    if (typeof key !== 'string' || key in known) continue;
    try {
      const { enumerable, value } = getOwnPropertyDescriptor(source, key) ?? {};
      if (enumerable && typeof value !== 'function' && plainJson(value) !== undefined) members[key] = value;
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

/** Whether a context's `registerTool` reads `outputSchema`, as Chrome does from 159. A tool without a name is refused. */
export function readsOutputSchema(register: (tool: object) => unknown): boolean {
  let isRead = false;
  const tool = {
    name: '',
    description: '',
    execute() {},
    get outputSchema() {
      isRead = true;
      return undefined;
    },
  };
  (async () => register(bare(tool)))().catch(() => {});
  return isRead;
}

/** A schema as the JSON that the browser would make of it, or as `unfit` if the browser would refuse it. */
function readSchema(schema: unknown): { json?: unknown; unfit?: unknown } {
  try {
    if (isObjectLike(schema)) return bare({ json: parse(stringify(schema)) });
  } catch {
    // It is circular, say, or its `toJSON` gives nothing.
  }
  return bare({ unfit: schema });
}

export type Registration = { name: string; definition: string; execute: Callback; hooks?: Hooks; signal?: AbortSignal };

type Reading = {
  /** Those of the tool that a library was given, if this is its copy. */
  hooks?: Hooks;
  readsOutputSchema: boolean;
  /** Asked last, since the site's getters may change it. */
  isActive(): boolean;
};

/**
 * Reads the arguments of `registerTool` once each, in the browser's order, so that a getter or a later change
 * cannot show the gate one tool and the browser another. For arguments that the browser would refuse it gives a
 * copy without the site's callback: passed on, that earns the browser's own error.
 */
export function readRegistration(args: unknown[], reading: Reading): Registration | { refused: unknown[] } {
  const tool = args[0];
  const options = args[1] ?? bare({});
  if (!isObjectLike(tool)) return { refused: args };
  const annotations = readAnnotations(tool.annotations);
  const description = text(tool.description);
  const { execute, inputSchema } = tool;
  const name = text(tool.name);
  const outputSchema = reading.readsOutputSchema || 'outputSchema' in tool ? tool.outputSchema : undefined;
  const title = text(tool.title);
  const exposedTo = isObjectLike(options) ? readOrigins(options.exposedTo) : undefined;
  const signal = isObjectLike(options) ? options.signal : undefined;
  const members = { name, title, description, annotations };
  const hooks = reading.hooks ?? readHooks(tool);
  const input = readSchema(inputSchema);
  const output = readSchema(outputSchema);

  if (
    name !== undefined &&
    description !== undefined &&
    typeof execute === 'function' &&
    isObjectLike(options) &&
    (annotations === undefined || isObjectLike(annotations)) &&
    input.unfit === undefined &&
    (output.unfit === undefined || !reading.readsOutputSchema) &&
    (exposedTo === undefined || Array.isArray(exposedTo)) &&
    (signal === undefined || isSignal(signal)) &&
    reading.isActive()
  ) {
    const extras = unknownMembers(tool, KNOWN);
    if (output.json !== undefined) extras.outputSchema = output.json;
    const definition = plainJson({
      ...members,
      inputSchema: input.json,
      exposedTo,
      extras: ownKeys(extras).length ? extras : undefined,
      hooks: hooks && describeHooks(hooks),
    });
    return { name, definition: `${definition}`, execute: execute as Callback, hooks, signal };
  }
  const inert = typeof execute === 'function' ? () => {} : execute;
  const copy = bare({ ...members, inputSchema: input.unfit, outputSchema: output.unfit, execute: inert });
  return { refused: [copy, isObjectLike(options) ? bare({ exposedTo, signal }) : options] };
}

/** The arguments with which a polyfill or library is asked to list a definition. */
export function registerArguments(definition: Members, execute: Callback, signal: AbortSignal): unknown[] {
  const { exposedTo, extras, hooks: _hooks, form: _form, ...members } = definition;
  return [{ ...(extras as Members), ...members, execute }, exposedTo ? { exposedTo, signal } : { signal }];
}

/** The site's tool with another callback. Its known members may be inherited, as those of a class are. */
export function withCallback(tool: Members, execute: Callback): Members {
  const { name, title, description, inputSchema, outputSchema, annotations } = tool;
  return { name, title, description, inputSchema, outputSchema, annotations, ...tool, execute };
}

const ACTIVITY_EVENTS = { toolactivated: 'ToolActivatedEvent', toolcancel: 'ToolCancelEvent' };

/** What the browser fires on the context when an agent's call begins, or is given up. */
export function activityEvent(type: keyof typeof ACTIVITY_EVENTS, toolName: string): Event {
  // Not taken at the start: an origin-trial token brings these later.
  const Activity = Reflect.get(window, ACTIVITY_EVENTS[type]);
  return new Activity(type, bare({ toolName }));
}

/** The members of `SubmitEvent` through which a site tells an agent's submit from a person's, and answers it. */
export const AGENT_INVOKED = 'agentInvoked';
export const RESPOND_WITH = 'respondWith';
