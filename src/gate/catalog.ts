import { isDeeperThan } from '../protocol/json';
import { isLargerThan, LIMITS } from '../protocol/limits';
import { RESERVED_PREFIX } from '../protocol/tool';
import type { CatalogSync } from './catalog-sync';
import { duplicateError, isWellFormed } from './model-context';
import type { Host, Shelf } from './shelf';
import type { Tool } from './tool';

export type Catalog = ReturnType<typeof createCatalog>;

function refusal(message: string): DOMException {
  return new DOMException(message, 'InvalidStateError');
}

/** Admits tools to `tools`, with the errors that the browser would give. */
export function createCatalog(tools: Map<string, Tool>, shelf: Shelf, sync: CatalogSync, host: Host) {
  let characters = 0;

  function checkLimits({ definition, text }: Tool): void {
    if (definition.name.toLowerCase().startsWith(RESERVED_PREFIX)) {
      throw refusal(`Tool names that start with "${RESERVED_PREFIX}" are reserved`);
    }
    if (isLargerThan(text, LIMITS.definitionBytes)) throw refusal('The tool definition is larger than 256 kB');
    if (isDeeperThan(definition, LIMITS.definitionDepth)) throw refusal('The tool definition is nested too deeply');
    if (tools.size >= LIMITS.toolsPerDocument) throw refusal('The document already has 5,000 tools');
    if (characters + text.length > LIMITS.catalogBytes) throw refusal("The document's tools are larger than 32 MB");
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
    if (tools.has(name)) throw duplicateError();
    checkLimits(tool);
    if (aborted || isHopeless(tool)) {
      const trial = new AbortController();
      if (aborted) trial.abort();
      await host(tool.definition, trial.signal).finally(() => trial.abort());
      // The browser took it after all, as it does an origin that a flag makes trustworthy.
      if (tools.has(name)) throw duplicateError();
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
