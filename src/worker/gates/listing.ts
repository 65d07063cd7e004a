import { isShown, isVisibleTo, type Request } from '../../calls/call';
import { requestsIn } from '../../calls/state';
import { isHidden, mayBeHidden } from '../../policy/queries';
import { TIMES } from '../../protocol/limits';
import { ROUTING_DEFINITIONS } from '../../protocol/own-tools';
import { isPaused } from '../calls/assess';
import type { Core } from '../core';
import { pause } from '../waiting';
import type { Gate, GateDocument } from './gate';
import { type KnownTool, knowAll, toolScans } from './known-tool';

/** So many tools are judged at a time, so that a large catalog cannot keep the worker from other tabs. */
const SLICE = 50;

const told = new WeakMap<Gate, string>();

/** Whether the rules keep a tool from the agent. A pause sets them aside. */
function isHiddenIn(core: Core, { place }: GateDocument, tool: KnownTool): boolean {
  const facts = { place, tool: tool.definition.name, risk: tool.risk.risk, scans: toolScans(tool) };
  return !isPaused(core, { place }) && isHidden(core.rulebook.policy(), facts);
}

async function judgeSlice(core: Core, document: GateDocument, names: string[]): Promise<void> {
  const { gate } = document;
  const tools = await knowAll(
    core,
    document,
    names.flatMap((name) => document.tools.get(name) ?? []),
  );
  const unpinned = tools.filter(({ pin }) => !pin);
  // If the log fails now, the tool's first call tries again and is refused with the reason.
  if (unpinned.length) await core.pins.pin(document, unpinned).catch(() => {});
  for (const name of names) gate.hidden.delete(name);
  for (const tool of tools) if (isHiddenIn(core, document, tool)) gate.hidden.add(tool.definition.name);
  sendListing(core, gate);
}

/**
 * Analyzes and pins these tools, and tells the gate which are hidden. Each stays as it is listed until its turn.
 * `isUrgent` is false where the gate probably lists the right tools already, so that a call can go first.
 */
export function judgeTools(core: Core, document: GateDocument, names: string[], isUrgent = true): Promise<void> {
  const { gate } = document;
  return gate.inTurn(async () => {
    for (let start = 0; start < names.length && !gate.closed; start += SLICE) {
      if (start || !isUrgent) await pause();
      await judgeSlice(core, document, names.slice(start, start + SLICE));
    }
    if (names.length) core.documents.changed(gate);
  });
}

/** All of a document's tools, once it is settled which of them are hidden. */
export async function judgedTools(core: Core, document: GateDocument): Promise<KnownTool[]> {
  await judgeTools(core, document, []);
  return knowAll(core, document, [...document.tools.values()]);
}

/** Which tools the rules hide, withdrawn ones too. Judging a new catalog takes seconds, so it waits only if any may be. */
export async function hiddenTools(core: Core, document: GateDocument): Promise<Set<string>> {
  const { place, gate, tools, withdrawn } = document;
  const policy = core.rulebook.policy();
  if (![...tools.keys(), ...withdrawn.keys()].some((name) => mayBeHidden(policy, place, name))) return new Set();
  await judgeTools(core, document, []);
  // The gate's own list is that for a caller with no name.
  const unlisted = [...withdrawn.values(), ...(place.agent ? tools.values() : [])];
  const hidden = (await knowAll(core, document, unlisted)).filter((tool) => isHiddenIn(core, document, tool));
  return new Set([...(place.agent ? [] : gate.hidden), ...hidden.map(({ definition }) => definition.name)]);
}

/** The status tool stays on a page without tools while an agent may still come for an outcome. */
function mayBeAskedFor({ state }: Request): boolean {
  return state.phase !== 'ended' || !state.collected || Date.now() < state.collected.at + TIMES.repeatAfterCollection;
}

/** Tells a gate what to offer, if that has changed. */
export function sendListing(core: Core, gate: Gate): void {
  const outcomeWaits = requestsIn(core.calls.state()).some(
    (request) => isShown(request) && isVisibleTo(gate, request) && mayBeAskedFor(request),
  );
  const routing = isPaused(core, gate) ? 'never' : core.sites.routing(gate.place.topOrigin);
  const listing = { hidden: [...gate.hidden].sort(), routing, outcomeWaits };
  const text = JSON.stringify(listing);
  if (told.get(gate) === text) return;
  told.set(gate, text);
  gate.send({ type: 'listing', listing: { ...listing, routingTools: ROUTING_DEFINITIONS } });
}
