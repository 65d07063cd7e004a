/** All that the gate knows about the shape of the WebMCP API. */

import type { ToolDefinition } from '../protocol/tool';

type Listed = { name: string; window?: Window; source?: Window };

export type ModelContext = EventTarget & {
  registerTool(tool: object, options: object): Promise<void>;
  getTools(): Promise<Listed[]>;
};

export type Execute = (input: unknown, signal?: AbortSignal) => Promise<unknown>;

export function ownContext(): ModelContext | undefined {
  return asContext(Reflect.get(document, 'modelContext'));
}

export function asContext(value: unknown): ModelContext | undefined {
  const fits = value instanceof EventTarget && !(value instanceof Node) && 'registerTool' in value;
  return fits ? (value as ModelContext) : undefined;
}

export async function registerNatively(
  context: ModelContext,
  definition: ToolDefinition,
  execute: Execute,
  signal: AbortSignal,
) {
  const { name, title, description, inputSchema, annotations, exposedTo, extras } = definition;
  const callback = (input: unknown, options?: { signal?: AbortSignal }) =>
    // Before Chrome 155 the input is JSON text.
    execute(typeof input === 'string' ? JSON.parse(input) : input, options?.signal);
  await context.registerTool(
    { ...extras, name, title, description, inputSchema, annotations, execute: callback },
    { exposedTo, signal },
  );
}

/** Fields are read by name: from Chrome 160 a listed tool is an interface, whose `window` is called `source`. */
export async function listedTools(context: ModelContext): Promise<{ name: string; window?: Window }[]> {
  return (await context.getTools()).map((tool) => ({ name: tool.name, window: tool.source ?? tool.window }));
}

export function onToolChange(context: ModelContext, listener: () => void): void {
  context.addEventListener('toolchange', listener);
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
export function landingResult(): string[] {
  return [...document.querySelectorAll('script[type="application/ld+json"]')].map((script) => script.textContent);
}

/** The browser announces a call to the gate's tool at once. For a form that is before the verdict, and a site may submit on it. */
export function muteActivation(context: ModelContext, isForm: (name: string) => boolean): void {
  context.addEventListener('toolactivated', (event) => {
    if (event.isTrusted && isForm(Reflect.get(event, 'toolName'))) event.stopImmediatePropagation();
  });
}
