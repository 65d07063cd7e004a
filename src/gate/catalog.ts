import { isDeeperThan } from '../protocol/json';
import { isLargerThan, LIMITS } from '../protocol/limits';
import { RESERVED_PREFIX } from '../protocol/tool';
import type { CatalogSync } from './catalog-sync';
import { DUPLICATE, isWellFormed, registrationError } from './model-context';
import type { Host, Shelf } from './shelf';
import type { Tool } from './tool';

export type Catalog = ReturnType<typeof createCatalog>;

/** Admits tools to `tools`, with the errors that the browser would give. */
export function createCatalog(tools: Map<string, Tool>, shelf: Shelf, sync: CatalogSync, host: Host) {
  let characters = 0;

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
    if (tools.get(name) !== tool) return;
    tools.delete(name);
    characters -= tool.text.length;
    shelf.remove(name);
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
    tools.set(name, tool);
    characters += tool.text.length;
    try {
      await shelf.add(tool);
    } catch (error) {
      remove(tool);
      throw error;
    }
    sync.changed(name);
  }

  return { add, remove };
}
