import type { Listing } from '../protocol/gate-port';
import { LIMITS } from '../protocol/limits';
import { STATUS_DEFINITION } from '../protocol/own-tools';
import type { ToolDefinition } from '../protocol/tool';
import type { Tool } from './tool';

/** Registers a definition with the browser, or with the polyfill in its place, until `signal` aborts. */
export type Host = (definition: ToolDefinition, signal: AbortSignal) => Promise<void>;

type Item = Tool | ToolDefinition;

const definitionOf = (item: Item) => ('run' in item ? item.definition : item);

/** The browser is told nothing of a tool's hooks, or of the form behind it. */
function listedText(item: Item): string {
  return JSON.stringify({ ...definitionOf(item), hooks: undefined, form: undefined });
}

export type ToolList = ReturnType<typeof createToolList>;

/** Which of this document's tools, and of Hatchway's own, an agent is shown. */
export function createToolList(tools: ReadonlyMap<string, Tool>, host: Host, changed: () => void) {
  const listed = new Map<string, { item: Item; controller: AbortController }>();
  let listing: Listing = { hidden: [], routing: 'auto', routingTools: [], outcomeWaits: false };
  let hidden = new Set<string>();
  /** Until the first search, the tools called last: an agent keeps them when a page grows past the threshold. */
  let workingSet: string[] = [];
  /** Stand-ins for the tools that the last search took off the list. */
  let retired = new Map<string, ToolDefinition>();
  let scheduled = false;
  /** Grows with each change of what is listed, so that a reading of the browser's list can be known to be current. */
  let revision = 0;
  let latest: Promise<void> | undefined;

  const isRouted = () =>
    tools.size > 0 && (listing.routing === 'always' || (listing.routing === 'auto' && tools.size > LIMITS.flatTools));

  /** Another origin's frame depends on a tool with `exposedTo`, and cannot search for it. */
  const belongs = ({ name, exposedTo }: ToolDefinition) =>
    !hidden.has(name) && (!isRouted() || workingSet.includes(name) || !!exposedTo?.length);

  function unlist(name: string): void {
    const entry = listed.get(name);
    if (!entry) return;
    revision++;
    listed.delete(name);
    entry.controller.abort();
  }

  async function list(item: Item): Promise<void> {
    const tool = 'run' in item ? item : undefined;
    const definition = definitionOf(item);
    const present = listed.get(definition.name);
    // From Chrome 160 each registration has a new id, which voids the handles that agents hold.
    if (present && listedText(present.item) === listedText(item)) {
      present.item = item;
      return tool?.onListing?.(true);
    }
    const entry = { item, controller: new AbortController() };
    unlist(definition.name);
    revision++;
    listed.set(definition.name, entry);
    try {
      const registered = host(definition, entry.controller.signal);
      latest = registered;
      tool?.onListing?.(true);
      await registered;
    } catch (error) {
      // If the list itself took the tool down meanwhile, the site's registration still stands.
      if (entry.controller.signal.aborted) return;
      listed.delete(definition.name);
      throw error;
    }
  }

  function wanted(): Map<string, Item> {
    const items = new Map<string, Item>();
    if (isRouted()) {
      for (const [name, standIn] of retired) if (tools.has(name) && !hidden.has(name)) items.set(name, standIn);
      for (const definition of listing.routingTools) items.set(definition.name, definition);
    }
    for (const [name, tool] of tools) if (belongs(tool.definition)) items.set(name, tool);
    if (tools.size || listing.outcomeWaits) items.set(STATUS_DEFINITION.name, STATUS_DEFINITION);
    return items;
  }

  function arrange(): void {
    scheduled = false;
    // The person may have switched routing off here, so nothing is taken down before the worker has spoken.
    if (isRouted() && !listing.routingTools.length) return;
    const items = wanted();
    // First, because the browser drops whichever tool has the name of a form that withdraws, also a stand-in.
    for (const [name, tool] of tools) if (items.get(name) !== tool) tool.onListing?.(false);
    for (const name of listed.keys()) if (!items.has(name)) unlist(name);
    for (const [name, item] of items) if (listed.get(name)?.item !== item) list(item).catch(() => {});
    changed();
  }

  function arrangeSoon(): void {
    if (scheduled) return;
    scheduled = true;
    // While nothing but the site's own tools comes and goes, the rest can wait: a site may add thousands, one by one.
    if (listed.has(STATUS_DEFINITION.name) && tools.size > LIMITS.flatTools + 1) setTimeout(arrange);
    else queueMicrotask(arrange);
  }

  return {
    isRouted,
    state: () => ({
      routed: isRouted(),
      workingSet: workingSet.filter((name) => tools.has(name) && !hidden.has(name)),
    }),
    hidden: () => listing.hidden,
    revision: () => revision,
    /** Settles once the browser has dealt with all that it was given so far. */
    settled: () => latest?.catch(() => {}),
    lists: (name: string) => listed.has(name),
    isRetired: (name: string) => retired.has(name) && listed.get(name)?.item === retired.get(name),

    /** For a tool that has just joined `tools`. Settles as the browser's own registration does. */
    async add(tool: Tool): Promise<void> {
      arrangeSoon();
      if (belongs(tool.definition)) await list(tool);
      else tool.onListing?.(false);
    },
    remove(name: string): void {
      unlist(name);
      arrangeSoon();
    },
    setListing(next: Listing): void {
      listing = next.routingTools.length ? next : { ...next, routingTools: listing.routingTools };
      hidden = new Set(next.hidden);
      arrange();
    },
    called(name: string): void {
      if (!isRouted()) workingSet = [name, ...workingSet.filter((other) => other !== name)].slice(0, LIMITS.workingSet);
    },
    setWorkingSet(names: string[]): void {
      const gone = workingSet.filter((name) => !names.includes(name));
      retired = new Map(gone.map((name) => [name, { name, description: 'Retired by a later search.' }]));
      workingSet = names;
      arrange();
    },
  };
}
