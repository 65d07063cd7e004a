import type { FromPage } from '../protocol/page-messages';
import type { ToolDefinition } from '../protocol/tool';
import type { Catalog } from './catalog';
import { createExecuteOptions } from './execute-options';
import { withPolyfilledForm } from './forms/polyfilled';
import type { PageLine } from './page-line';
import type { Call, RunOptions, Tool } from './tool';

/** Only these members are taken: a script cannot pass its tool off as a form. */
function readDefinition(text: string): ToolDefinition {
  const { name, title, description, inputSchema, annotations, exposedTo, extras, hooks } = JSON.parse(text);
  if (typeof name !== 'string' || typeof description !== 'string') throw new TypeError('Invalid tool definition');
  return { name, title, description, inputSchema, annotations, exposedTo, extras, hooks };
}

/** Serves the page script: the tools that the site registers, and calls that reach them through a library. */
export function servePage(page: PageLine, catalog: Catalog, call: Call, isPolyfill: () => boolean) {
  const tools = new Map<number, Tool>();
  const calls = new Map<number, AbortController>();
  const executeOptions = createExecuteOptions();

  async function execute(tool: number, name: string, input: string, { signal, given, isRepeat }: RunOptions) {
    const { text: options, end } = executeOptions.lend(given?.options);
    const { done } = page.start({ do: 'execute', tool, input, call: given?.call, options }, signal);
    // The browser knows nothing of a call that a library makes.
    const isAnnounced = !isPolyfill() && !given?.call && !isRepeat;
    const announce = (event: 'toolactivated' | 'toolcancel') =>
      isAnnounced && page.send({ type: 'activity', event, name });
    const cancel = () => announce('toolcancel');
    announce('toolactivated');
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel);
    const returned = await done;
    // A tool that ends as soon as it is aborted gets here before that listener has had its turn.
    if (!signal?.aborted) signal?.removeEventListener('abort', cancel);
    end();
    return returned;
  }

  async function register(number: number, text: string, aborted: boolean): Promise<void> {
    try {
      const definition = readDefinition(text);
      const run: Tool['run'] = (input, options) => execute(number, definition.name, input, options);
      const script = { definition, text: JSON.stringify(definition), number, run };
      const tool = isPolyfill() ? withPolyfilledForm(script) : script;
      tools.set(number, tool);
      await catalog.add(tool, aborted);
      if (!tools.has(number)) catalog.remove(tool);
      page.send({ type: 'registered', tool: number });
    } catch (error) {
      tools.delete(number);
      const { name, message } = error as Error;
      page.send({ type: 'registered', tool: number, error: { name, message } });
    }
  }

  async function forward(id: number, name: string, input: string): Promise<void> {
    const controller = new AbortController();
    calls.set(id, controller);
    const returned = await call(`${name}`.slice(0, 128), JSON.parse(input), controller.signal, { call: id });
    calls.delete(id);
    page.send({ type: 'answer', id, returned });
  }

  return (message: FromPage): void => {
    if (message.type === 'register') register(message.tool, message.json, message.aborted);
    if (message.type === 'hooks') catalog.attach(message.name, message.hooks);
    if (message.type === 'call') forward(message.id, message.name, message.input);
    if (message.type === 'method')
      executeOptions
        .call(message.method, message.args)
        .then((returned) => page.send({ type: 'answer', id: message.id, returned }));
    if (message.type === 'cancel') calls.get(message.id)?.abort();
    if (message.type === 'unregister') {
      const tool = tools.get(message.tool);
      tools.delete(message.tool);
      if (tool) catalog.remove(tool);
    }
  };
}
