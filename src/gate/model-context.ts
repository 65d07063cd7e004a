/** All that the gate knows about the shape of the WebMCP API. */

import type { ToolDefinition } from '../protocol/tool';

type Listed = { name: string; window?: Window; source?: Window };

export type ModelContext = EventTarget & {
  registerTool(tool: object, options: object): Promise<void>;
  getTools(): Promise<Listed[]>;
  /** From Chrome 160: the browser's own agents read no tools until the promise settles, or for ten seconds. */
  waitForToolsUntil?(ready: Promise<unknown>): void;
};

export type Execute = (input: unknown, options: { signal: AbortSignal }) => Promise<unknown>;

export function ownContext(): ModelContext | undefined {
  return asContext(Reflect.get(document, 'modelContext'));
}

export function asContext(value: unknown): ModelContext | undefined {
  const fits = value instanceof EventTarget && !(value instanceof Node) && 'registerTool' in value;
  return fits ? (value as ModelContext) : undefined;
}

/** A schema's `toJSON` may have given something other than an object, which the browser takes only in that way. */
const asSchema = (json: unknown) =>
  json === undefined || (json && typeof json === 'object') ? json : { toJSON: () => json };

export function registerNatively(
  context: ModelContext,
  definition: ToolDefinition,
  execute: Execute,
  signal: AbortSignal,
): Promise<void> {
  const { name, title, description, inputSchema, annotations, exposedTo, extras } = definition;
  const schemas = { inputSchema: asSchema(inputSchema), outputSchema: asSchema(extras?.outputSchema) };
  return context.registerTool(
    { ...extras, ...schemas, name, title, description, annotations, execute },
    { exposedTo, signal },
  );
}

/** Fields are read by name: from Chrome 160 a listed tool is an interface, whose `window` is called `source`. */
export async function listedTools(context: ModelContext): Promise<{ name: string; window?: Window }[]> {
  return (await context.getTools()).map((tool) => ({ name: tool.name, window: tool.source ?? tool.window }));
}

export function onToolChange(context: ModelContext, listener: () => void): void {
  context.addEventListener('toolchange', listener, true);
}

/** Whether the browser takes a definition, as far as that can be told without asking it. */
export function isWellFormed({ name, description }: ToolDefinition): boolean {
  return /^[\w.-]{1,128}$/.test(name) && description !== '';
}

export const DUPLICATE = 'Duplicate tool name';

export function registrationError(message: string): DOMException {
  return new DOMException(message, 'InvalidStateError');
}

export const FORM_ATTRIBUTES = {
  name: 'toolname',
  title: 'tooltitle',
  description: 'tooldescription',
  autosubmit: 'toolautosubmit',
  fieldDescription: 'toolparamdescription',
} as const;

/** Answers a submit that an agent started through the browser's own form tool. False for any other submit. */
export function refuseAgentSubmit(event: Event, answer: () => unknown): boolean {
  const submit = event as Event & { agentInvoked?: boolean; respondWith(response: Promise<unknown>): void };
  if (!submit.agentInvoked) return false;
  submit.preventDefault();
  submit.stopImmediatePropagation();
  submit.respondWith(Promise.resolve(answer()));
  return true;
}

/** What the browser gives as the result of a call that navigated: the JSON-LD of the page that it landed on. */
export function landingResult(page = document): string[] {
  return [...page.querySelectorAll('script[type="application/ld+json"]')].map((script) => script.textContent);
}

type Mutes = Record<'toolchange' | 'toolactivated' | 'toolcancel', (toolName: string) => boolean | undefined>;

/** Stops each of the browser's events for which its test says so, before a listener of the page gets it. */
export function muteEvents(context: ModelContext, mutes: Mutes): void {
  for (const [type, isMuted] of Object.entries(mutes)) {
    const mute = (event: Event) =>
      event.isTrusted && isMuted(Reflect.get(event, 'toolName')) && event.stopImmediatePropagation();
    context.addEventListener(type, mute, true);
  }
}
