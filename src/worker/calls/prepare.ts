// All that judging a call has to wait for, so that the verdict itself can be given in one turn.
import { type Call, readCall, unregisteredOperations } from '../../analyzers/call';
import { definitionDigest } from '../../analyzers/definition';
import { isJudged } from '../../analyzers/risk-analyzer';
import { grantsAt } from '../../policy/grant';
import type { Json, JsonObject } from '../../protocol/json';
import type { RiskScan } from '../../protocol/signals';
import type { ToolDefinition } from '../../protocol/tool';
import { analyzeRisk } from '../../store/packaged-model';
import type { Core } from '../core';
import type { GateDocument } from '../gates/gate';
import { type KnownTool, knowAll } from '../gates/known-tool';
import { approvedInput } from './earlier-grants';

export type Prepared = {
  document: GateDocument;
  tool: KnownTool;
  input: Json;
  call: Call;
  /** The operations of the call that the page has registered. */
  registered: Map<string, KnownTool>;
  /** What the analyzer makes of the names of the others. */
  byName: Map<string, RiskScan>;
  /** For grants that the first release gave on this tool, by id: the operations of the call that they came with. */
  earlierGrants: Map<string, string[]>;
};

const MOST_NAMES = 2000;
const judgedNames = new Map<string, Promise<RiskScan>>();

function judgeName(definition: ToolDefinition): Promise<RiskScan> {
  if (judgedNames.size >= MOST_NAMES) judgedNames.clear();
  const judged = judgedNames.get(definition.name) ?? analyzeRisk(definition, definitionDigest(definition));
  judgedNames.set(definition.name, judged);
  judged.then((risk) => isJudged(risk) || judgedNames.delete(definition.name));
  return judged;
}

async function mapOf<Item, Value>(items: Item[], entryOf: (item: Item) => Promise<[string, Value]>) {
  return new Map(await Promise.all(items.map(entryOf)));
}

/** Analyzes and pins a tool of the document, and the operations that the call names. */
export async function prepare(
  core: Core,
  document: GateDocument,
  name: string,
  input: Json,
  prefilled?: JsonObject | null,
): Promise<Prepared> {
  const offered = document.tools.get(name);
  if (!offered) throw new Error('The document has no such tool.');
  const read = (given: Json) =>
    readCall(offered.definition, given, (other) => document.tools.get(other)?.definition, prefilled);
  const namesIn = ({ operations }: Call) => [...new Set(operations.map(({ definition }) => definition.name))];
  const call = read(input);
  const others = namesIn(call).flatMap((other) => document.tools.get(other) ?? []);
  const [tool, ...named] = await knowAll(core, document, [offered, ...others]);
  if (!tool) throw new Error('The document has no such tool.');
  const unpinned = [...new Set([tool, ...named])].filter(({ pin }) => !pin);
  if (unpinned.length > 0) await core.pins.pin(document, unpinned);

  const grants = call.operations.length > 0 ? grantsAt(core.calls.state().grants.values(), document.place) : [];
  const earlier = grants.filter((grant) => grant.tool === name && !grant.operations);
  const [byName, earlierGrants] = await Promise.all([
    mapOf(unregisteredOperations(call), async (definition) => [definition.name, await judgeName(definition)]),
    mapOf(earlier, async (grant) => [grant.id, namesIn(read((await approvedInput(core.db, grant)) ?? null))]),
  ]);
  const registered = new Map(named.map((other) => [other.definition.name, other]));
  return { document, tool, input, call, registered, byName, earlierGrants };
}
