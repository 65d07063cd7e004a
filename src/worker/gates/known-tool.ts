import * as z from 'zod/mini';
import { definitionDigest, inspectDefinition } from '../../analyzers/definition';
import { type MaterialChange, type Profile, profileOf } from '../../analyzers/pin';
import { ANALYZER_VERSION, isJudged } from '../../analyzers/risk-analyzer';
import { schemaChecker } from '../../analyzers/schema';
import { isObject, type Json, type JsonObject, parseJson, valueAt } from '../../protocol/json';
import { isSecretField } from '../../protocol/preview';
import type { RiskScan, Scan } from '../../protocol/signals';
import type { ToolDefinition } from '../../protocol/tool';
import { analyzeRisk } from '../../store/packaged-model';
import type { Core } from '../core';
import type { GateDocument } from './gate';

/** All that the analyzers make of a definition, whatever the input. */
type Analysis = { risk: RiskScan; scan: Scan; profile: Profile };

export type KnownTool = Analysis & {
  definition: ToolDefinition;
  digest: string;
  checkInput(input: Json, digest: string): Scan;
  /** How it stands towards its pin. Absent until its registration is in the log. */
  pin?: { changes: MaterialChange[]; from?: string; previous?: string };
};

/** A tool of a document's catalog. It is analyzed when that is first needed, and `analysis` is stored with it. */
export type OfferedTool = {
  definition: ToolDefinition;
  digest: string;
  analysis?: Analysis;
  known?: Promise<KnownTool>;
};

const text = z.string();
const object = z.custom<JsonObject>(isObject);

const definitionSchema = z.object({
  name: text.check(z.regex(/^[\w.-]{1,128}$/)),
  title: z.optional(text),
  description: text,
  inputSchema: z.optional(z.custom<Json>()),
  annotations: z.optional(object),
  exposedTo: z.optional(z.array(text)),
  extras: z.optional(object),
  hooks: z.optional(
    z.partial(z.object({ domain: text, keywords: z.array(text), available: z.boolean(), stage: z.boolean() })),
  ),
  form: z.optional(
    z.object({
      method: z.enum(['get', 'post', 'dialog']),
      action: text,
      autosubmit: z.boolean(),
      submitLabel: z.optional(text),
      fields: z.array(z.object({ name: text, type: text, autocomplete: z.optional(text) })),
    }),
  ),
});

/** Nothing for a text that is no definition. */
export function offeredTool(source: string): OfferedTool | undefined {
  const { data: definition } = definitionSchema.safeParse(parseJson(source));
  return definition && { definition, digest: definitionDigest(definition) };
}

/** `stored` is an earlier answer for this digest, which spares the model if it is of this version. */
export async function analyze(definition: ToolDefinition, digest: string, stored?: RiskScan): Promise<Analysis> {
  const risk = stored?.version === ANALYZER_VERSION ? stored : await analyzeRisk(definition, digest);
  const scan = inspectDefinition(definition, digest);
  return { risk, scan, profile: profileOf(definition, risk, scan) };
}

export function know(tool: OfferedTool, stored?: RiskScan): Promise<KnownTool> {
  const { definition, digest } = tool;
  tool.known ??= (async () => {
    const analysis = tool.analysis ?? (await analyze(definition, digest, stored));
    if (isJudged(analysis.risk)) tool.analysis = analysis;
    else tool.known = undefined;
    return { definition, digest, ...analysis, checkInput: schemaChecker(definition.inputSchema) };
  })();
  return tool.known;
}

/** For a tool of Hatchway's own, whose risk is no guess and which no site can change. */
export function knownAs(
  definition: ToolDefinition,
  digest: string,
  { risk, reason }: Pick<RiskScan, 'risk' | 'reason'>,
): OfferedTool {
  const found = { analyzer: 'risk', version: ANALYZER_VERSION, digest, risk, confidence: 1, reason };
  const scan = inspectDefinition(definition, digest);
  const analysis = { risk: found, scan, profile: profileOf(definition, found, scan) };
  const known = {
    definition,
    digest,
    ...analysis,
    checkInput: schemaChecker(definition.inputSchema),
    pin: { changes: [] },
  };
  return { definition, digest, analysis, known: Promise.resolve(known) };
}

/** Knows these tools of a document, by the answers that are stored for its origin where there are any. */
export async function knowAll({ db }: Core, { place }: GateDocument, tools: OfferedTool[]): Promise<KnownTool[]> {
  const keys = tools.flatMap(({ analysis, digest }): [string, string][] => (analysis ? [] : [[digest, place.origin]]));
  const rows = keys.length ? await db.definitions.bulkGet(keys).catch(() => []) : [];
  const stored = new Map(rows.map((row) => [row?.digest, row?.risk]));
  const known: KnownTool[] = [];
  // One at a time, so that a call waits for the model behind one tool, and not behind a whole catalog.
  for (const tool of tools) known.push(await know(tool, stored.get(tool.digest)));
  return known;
}

/** The scans that a tool brings to each of its calls. Without the model, nobody can tell whether it has changed. */
export function toolScans({ scan, digest, pin, risk }: KnownTool): Scan[] {
  if (!pin || !isJudged(risk)) return [scan];
  const signals = pin.changes.map((kind) => ({ type: 'definition.changed' as const, confidence: 1, kind }));
  return [scan, { analyzer: 'pin', version: 1, digest, covers: ['definition.changed'], signals }];
}

/** The top-level arguments that the definition itself declares to be passwords. */
export function passwordFields({ form, inputSchema }: ToolDefinition): string[] {
  if (form)
    return form.fields.filter(({ type, autocomplete }) => isSecretField(type, autocomplete)).map(({ name }) => name);
  const properties = valueAt(inputSchema, '/properties');
  return isObject(properties)
    ? Object.keys(properties).filter((name) => valueAt(properties[name], '/format') === 'password')
    : [];
}
