import { classedRisk } from '../../policy/queries';
import { byteLength } from '../../protocol/limits';
import { ROUTING_DEFINITIONS, STATUS_DEFINITION } from '../../protocol/own-tools';
import type { DocumentView, TabView, ToolView } from '../../protocol/panel-state';
import type { ToolDefinition } from '../../protocol/tool';
import type { Core } from '../core';
import type { GateDocument } from '../gates/gate';
import type { KnownTool } from '../gates/known-tool';
import { judgedTools } from '../gates/listing';

const DESCRIPTION_START = 300;

const sizes = new WeakMap<ToolDefinition, number>();

/** Of the members that an agent is shown. */
function bytesOf(definitions: ToolDefinition[]): number {
  return definitions.reduce((sum, definition) => {
    const { name, title, description, inputSchema, annotations } = definition;
    const size =
      sizes.get(definition) ?? byteLength(JSON.stringify({ name, title, description, inputSchema, annotations }));
    sizes.set(definition, size);
    return sum + size;
  }, 0);
}

function listingOf(
  { gate: { hidden, routed, workingSet } }: GateDocument,
  { name, exposedTo }: ToolDefinition,
): ToolView['listing'] {
  if (hidden.has(name)) return 'denied';
  return routed && !workingSet.includes(name) && !exposedTo?.length ? 'routed' : 'listed';
}

function toolView({ rulebook }: Core, document: GateDocument, { definition, risk, scan, pin }: KnownTool): ToolView {
  const { name, title, description, form } = definition;
  return {
    name,
    title: title?.slice(0, DESCRIPTION_START),
    description: description.length > DESCRIPTION_START ? `${description.slice(0, DESCRIPTION_START)}…` : description,
    form: !!form,
    risk: classedRisk(rulebook.policy(), document.place, name, risk.risk),
    analyzedRisk: risk.risk,
    riskReason: risk.reason,
    signals: scan.signals,
    listing: listingOf(document, definition),
    change: pin?.changes.length ? 'material' : pin?.previous ? 'reworded' : undefined,
  };
}

async function documentView(core: Core, document: GateDocument): Promise<DocumentView> {
  const tools = await judgedTools(core, document);
  const { id, place, unguarded, routed } = document.gate;
  const definitions = tools.map(({ definition }) => definition);
  const listed = definitions.filter((definition) => listingOf(document, definition) === 'listed');
  return {
    id,
    place,
    unguarded,
    routed,
    routing: core.sites.routing(place.topOrigin),
    tools: tools.map((tool) => toolView(core, document, tool)),
    bytes: {
      flat: bytesOf(definitions),
      listed: bytesOf([...listed, STATUS_DEFINITION, ...(routed ? ROUTING_DEFINITIONS : [])]),
    },
  };
}

export async function tabView(core: Core, tabId: number): Promise<TabView> {
  const here = core.documents.all().filter((document) => document.tabId === tabId);
  const shown = here
    .filter(({ tools, gate }) => tools.size || gate.unguarded.length)
    .sort((a, b) => a.frameId - b.frameId);
  const documents = await Promise.all(shown.map((document) => documentView(core, document)));
  return { tabId, status: core.guard.statusOf(tabId), documents };
}
