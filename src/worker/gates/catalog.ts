import type { Request } from '../../approvals/request';
import type { GateMessage } from '../../protocol/gate-messages';
import { LIMITS } from '../../protocol/limits';
import type { Core } from '../core';
import { lookEarlyOn } from '../injection';
import type { GateDocument } from './documents';
import { atTool } from './identity';
import { type KnownTool, knownTool } from './known-tool';
import { rejudge, sendListing } from './listing';

const MOST_WITHDRAWN = 100;
const MOST_UNGUARDED_EVENTS = 100;

function withdraw({ tools, withdrawn, hidden }: GateDocument, name: string): void {
  const tool = tools.get(name);
  tools.delete(name);
  if (tool && !hidden.has(name)) withdrawn.set(name, tool);
  for (const [oldest] of withdrawn) if (withdrawn.size > MOST_WITHDRAWN) withdrawn.delete(oldest);
}

/** Takes in what a gate says of its document's tools. */
export async function updateTools(
  core: Core,
  document: GateDocument,
  { put, gone }: GateMessage<'tools'>,
): Promise<void> {
  const { tools, withdrawn } = document;
  const added: KnownTool[] = [];
  for (const name of gone) withdraw(document, name);
  for (const text of put) {
    const tool = knownTool(text, core.analyses.analyze);
    // Going on would judge calls to the new definition by the old one.
    if (!tool || (tools.size >= LIMITS.toolsPerDocument * 2 && !tools.has(tool.definition.name)))
      throw new Error('Unreadable catalog');
    tools.set(tool.definition.name, tool);
    withdrawn.delete(tool.definition.name);
    added.push(tool);
  }
  const names = [...gone, ...added.map(({ definition }) => definition.name)];
  for (const request of core.book.all()) {
    const { name } = request.definition;
    const digest = tools.get(name)?.digest;
    if (
      request.internals.documentId !== document.id ||
      !names.includes(name) ||
      digest === request.internals.definitionDigest
    )
      continue;
    core.desk.stale((other) => other === request, digest ? 'definition_changed' : 'tool_gone');
  }
  // If the log fails now, the tool's first call tries again and is refused with the reason.
  if (added.length) await core.pins.pin(document, added).catch(() => {});
  rejudge(core, document, names);
  sendListing(core, document);
  core.documents.changed(document);
}

export function updateUnguarded(core: Core, document: GateDocument, { tools }: GateMessage<'unguarded'>): void {
  for (const { name, cause } of tools.filter((tool) => tool.isNew).slice(0, MOST_UNGUARDED_EVENTS)) {
    core.log.append({ kind: 'unguarded', ...atTool(document, name), reason_code: cause }).catch(() => {});
  }
  if (tools.some(({ cause }) => cause === 'late_api')) lookEarlyOn(document.place.origin).catch(console.error);
  document.unguarded = tools.map(({ name, cause }) => ({ name, cause }));
  core.documents.changed(document);
}

/** A tool that the page withdrew while no worker ran is simply missing from what the gate tells the next. */
export async function staleWithoutTool({ book, desk }: Core, document: GateDocument): Promise<void> {
  const isHere = (request: Request) => request.internals.documentId === document.id;
  if (!book.all().some(isHere) || !(await document.sync())) return;
  desk.stale((request) => isHere(request) && !document.tools.has(request.definition.name), 'tool_gone');
}
