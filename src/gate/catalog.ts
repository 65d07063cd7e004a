import { isDeeperThan } from '../protocol/json';
import { isLargerThan, LIMITS } from '../protocol/limits';
import { RESERVED_PREFIX, type SiteHooks } from '../protocol/tool';
import type { CatalogSync } from './catalog-sync';
import { DUPLICATE, isWellFormed, type ModelContext, registrationError } from './model-context';
import type { Tool } from './tool';
import type { Host, ToolList } from './tool-list';

export type Catalog = ReturnType<typeof createCatalog>;

/** Admits tools to `tools`, with the errors that the browser would give. */
export function createCatalog(
  tools: Map<string, Tool>,
  toolList: ToolList,
  sync: CatalogSync,
  host: Host,
  context: () => ModelContext | undefined,
) {
  /** The tools as they were given. Those in `tools` also have the hooks that the site attached to their names. */
  const given = new Map<string, Tool>();
  const attached = new Map<string, SiteHooks | undefined>();
  let characters = 0;

  function withHooks(tool: Tool): Tool {
    const hooks = attached.get(tool.definition.name);
    if (!hooks || tool.definition.hooks) return tool;
    const definition = { ...tool.definition, hooks };
    const hooked = { ...tool, definition, text: JSON.stringify(definition) };
    return obstacle(hooked) ? tool : hooked;
  }

  function put(tool: Tool): Tool {
    const { name } = tool.definition;
    const hooked = withHooks(tool);
    characters += hooked.text.length - (tools.get(name)?.text.length ?? 0);
    given.set(name, tool);
    tools.set(name, hooked);
    return hooked;
  }

  function obstacle({ definition, text }: Tool): string | undefined {
    if (definition.name.toLowerCase().startsWith(RESERVED_PREFIX)) return 'Reserved tool name';
    if (isLargerThan(text, LIMITS.definitionBytes) || isDeeperThan(definition, LIMITS.definitionDepth)) {
      return 'Tool definition exceeds 256 kB or 200 levels';
    }
    const isFull = tools.size >= LIMITS.toolsPerDocument || characters + text.length > LIMITS.catalogBytes;
    return isFull ? 'Document exceeds 5,000 tools or 32 MB of definitions' : undefined;
  }

  /** The browser words these errors itself; no such registration can succeed. */
  function isHopeless({ definition }: Tool): boolean {
    const isSecure = (origin: string) =>
      /^(https|wss):|^(http|ws):\/\/(127\.|\[::1]|([^/]*\.)?localhost\b)/i.test(origin);
    return (
      !isWellFormed(definition) ||
      !(definition.exposedTo ?? []).every((origin) => URL.canParse(origin) && isSecure(origin))
    );
  }

  function remove(tool: Tool): void {
    const { name } = tool.definition;
    if (given.get(name) !== tool) return;
    characters -= tools.get(name)?.text.length ?? 0;
    given.delete(name);
    tools.delete(name);
    toolList.remove(name);
    sync.changed(name);
  }

  async function add(tool: Tool, aborted = false): Promise<void> {
    const { name } = tool.definition;
    const refusal = tools.has(name) ? DUPLICATE : obstacle(tool);
    if (refusal) throw registrationError(refusal);
    if (aborted || isHopeless(tool)) {
      const trial = new AbortController();
      if (aborted) trial.abort();
      await host(tool.definition, trial.signal).finally(() => trial.abort());
      // The browser took it after all, as it does an origin that a flag makes trustworthy.
      if (tools.has(name)) throw registrationError(DUPLICATE);
    }
    await enter(tool);
  }

  /** As `remove` and then `add`, but the registration with the browser stays if an agent would see no difference. */
  function replace(old: Tool, tool: Tool): Promise<void> {
    if (given.get(tool.definition.name) === old && !obstacle(tool) && !isHopeless(tool)) return enter(tool);
    remove(old);
    return add(tool);
  }

  async function enter(tool: Tool): Promise<void> {
    const { name } = tool.definition;
    const entered = Promise.withResolvers<void>();
    try {
      // Until the worker has spoken, the list may show a tool that is denied or should be routed away.
      context()?.waitForToolsUntil?.(entered.promise.then(() => sync.decided(name)));
    } catch {
      // This document may not have tools, which the registration says in the browser's words.
    }
    try {
      await toolList.add(put(tool));
      sync.changed(name);
    } catch (error) {
      remove(tool);
      throw error;
    } finally {
      entered.resolve();
    }
  }

  function attach(name: string, hooks: SiteHooks | undefined): void {
    attached.set(name, hooks);
    const tool = given.get(name);
    if (!tool) return;
    put(tool);
    sync.changed(name);
  }

  return { add, remove, replace, attach };
}
