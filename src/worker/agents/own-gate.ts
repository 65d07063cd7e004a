// Opening and reading a page are calls like any other, but no document makes them. So the worker plays the gate for
// each: it holds the input, and runs it when the pipeline says so.
import { definitionDigest } from '../../analyzers/definition';
import { NO_FRAME } from '../../calls/call';
import type { AgentReply } from '../../protocol/agent-messages';
import type { Report } from '../../protocol/gate-messages';
import type { Instruction, ToGate } from '../../protocol/gate-port';
import { gateRefusal } from '../../protocol/gate-refusals';
import { isObject, type Json, type JsonObject } from '../../protocol/json';
import { messageOf } from '../../protocol/message-of';
import { siteOf } from '../../protocol/site';
import type { Risk, ToolDefinition } from '../../protocol/tool';
import { admit, decide } from '../calls/pipeline';
import { takeBegun, takeResult } from '../calls/results';
import { connectGate, type GateDocument, pageOf } from '../gates/gate';
import { knownAs } from '../gates/known-tool';
import type { Asked } from './server';
import type { Tab } from './tabs';

export type OwnTool = {
  definition: ToolDefinition;
  risk: Risk;
  reason: string;
  run(): Promise<JsonObject | undefined>;
};

export function ownDocument(
  { id: tabId, windowId, url, place }: Omit<Tab, 'title'>,
  receive: (message: ToGate) => void = () => {},
): GateDocument {
  const identity = { id: crypto.randomUUID(), tabId, windowId, frameId: NO_FRAME, place };
  const gate = Object.assign(connectGate(identity, { postMessage: receive }), { url });
  return { ...identity, gate, site: siteOf(place.topOrigin), tools: new Map(), withdrawn: new Map() };
}

/** Without a value, the tab is no longer the one that was judged. */
async function reportOf({ run }: OwnTool): Promise<Report> {
  try {
    const value = await run();
    return value ? { kind: 'json', text: JSON.stringify(value) } : { kind: 'stale', cause: 'url_changed' };
  } catch (error) {
    return { kind: 'threw', name: 'Error', message: messageOf(error) };
  }
}

export async function callOwn(
  { core }: Asked,
  tab: Omit<Tab, 'title'>,
  tool: OwnTool,
  input: Json,
): Promise<AgentReply> {
  const { calls, documents } = core;
  const { definition } = tool;
  const { promise: ordered, resolve: order } = Promise.withResolvers<Instruction>();
  const digest = definitionDigest(definition);
  const tools = new Map([[definition.name, knownAs(definition, digest, tool)]]);
  const document = { ...ownDocument(tab, receive), tools };
  const { gate } = document;

  async function close(): Promise<void> {
    gate.close();
    await calls.tell({ type: 'gone', documentId: gate.id, connection: gate.connection, unsent: [] });
    documents.remove(gate);
  }

  async function finish(call: number) {
    const report = await reportOf(tool);
    const replacement = await takeResult(core, gate, { type: 'result', id: 0, call, report });
    close();
    return { report, replacement };
  }

  function receive(message: ToGate): void {
    if (message.type === 'reply') order(message.value as Instruction);
    if (message.type !== 'task') return;
    const { task, id } = message;
    if (task.do === 'execute') takeBegun(core, gate, { type: 'begun', call: task.call }).then(() => finish(task.call));
    else if (task.do === 'release') close();
    else if (id) queueMicrotask(() => gate.answered(id, undefined));
  }

  documents.greeted(gate);
  documents.put(document);
  calls.tell({ type: 'greeted', connection: gate.connection, page: pageOf(gate), held: [], running: [] });
  const steps = [{ ticket: gate.id, name: definition.name, input: JSON.stringify(input) }];
  const message = { type: 'calls', id: 0, steps, as: 'call', url: tab.url, visit: 0 } as const;
  let instruction: Instruction;
  try {
    await core.db.definitions.put({ digest, origin: tab.place.origin, definition });
    instruction = (await decide(core, document, message, await admit(core, document, steps))) ?? (await ordered);
  } catch (error) {
    close();
    throw error;
  }
  if (instruction.do !== 'run') {
    if (!('hold' in instruction && instruction.hold)) close();
    return { own: 'answer' in instruction && isObject(instruction.answer) ? instruction.answer : {} };
  }
  const { report, replacement } = await finish(instruction.call);
  if (replacement === false) return { own: gateRefusal(definition.name, 'result_unchecked', [instruction.call]) };
  if (replacement) return { own: 'answer' in replacement ? replacement.answer : (replacement.redacted as JsonObject) };
  return report.kind === 'threw' ? { site: report } : { own: JSON.parse('text' in report ? report.text : '{}') };
}
