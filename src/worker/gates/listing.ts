import { answersRepeats } from '../../approvals/request';
import { isHidden } from '../../policy/queries';
import { ROUTING_DEFINITIONS } from '../../protocol/own-tools';
import { isPaused } from '../calls/assess';
import { isVisibleTo } from '../calls/status';
import type { Core } from '../core';
import type { GateDocument } from './documents';
import { type KnownTool, toolReceipts } from './known-tool';

const told = new WeakMap<GateDocument, string>();

/** Whether the rules keep a tool from the agent. A pause sets them aside. */
export function isHiddenIn(core: Core, document: GateDocument, tool: KnownTool): boolean {
  if (isPaused(core, document)) return false;
  const facts = {
    place: document.place,
    tool: tool.definition.name,
    risk: tool.risk.risk,
    receipts: toolReceipts(tool),
  };
  return isHidden(core.rulebook.policy(), facts);
}

/** Works out again which of `names` the rules hide. */
export function rejudge(core: Core, document: GateDocument, names: Iterable<string>): void {
  for (const name of names) {
    const tool = document.tools.get(name);
    if (tool && isHiddenIn(core, document, tool)) document.hidden.add(name);
    else document.hidden.delete(name);
  }
  document.revision++;
}

/** Tells a gate what to offer, if that has changed. */
export function sendListing(core: Core, document: GateDocument): void {
  const isWanted = core.book.all().some((request) => {
    const isFresh = request.internals.collectedAt === undefined || answersRepeats(request, Date.now());
    return isFresh && !request.internals.quiet && isVisibleTo(document, request);
  });
  const routing = isPaused(core, document) ? 'never' : core.sites.routing(document.place.topOrigin);
  const listing = { hidden: [...document.hidden], routing, outcomeWaits: isWanted };
  const text = JSON.stringify(listing);
  if (told.get(document) === text) return;
  told.set(document, text);
  document.send({ type: 'listing', listing: { ...listing, routingTools: ROUTING_DEFINITIONS } });
}
