import * as z from 'zod/mini';
import { definitionDigest, inspectDefinition } from '../../analyzers/definition';
import { type MaterialChange, type Profile, profileOf } from '../../analyzers/pin';
import { assessDefinition } from '../../analyzers/risk';
import { schemaChecker } from '../../analyzers/schema';
import { isObject, type Json, type JsonObject, parseJson, valueAt } from '../../protocol/json';
import { isSecretField } from '../../protocol/preview';
import type { Receipt, RiskReceipt } from '../../protocol/signals';
import type { ToolDefinition } from '../../protocol/tool';

/** All that the analyzers make of a definition, whatever the input. */
export type Analysis = { risk: RiskReceipt; receipt: Receipt; profile: Profile };

export type KnownTool = Analysis & {
  definition: ToolDefinition;
  digest: string;
  checkInput(input: Json, digest: string): Receipt;
  /** How it stands towards its pin. Absent until its registration is in the log. */
  pin?: { changes: MaterialChange[]; from?: string; previous?: string };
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

export function analyze(definition: ToolDefinition, digest: string): Analysis {
  const risk = assessDefinition(definition, digest);
  const receipt = inspectDefinition(definition, digest);
  return { risk, receipt, profile: profileOf(definition, risk.risk, receipt) };
}

/** Nothing for a text that is no definition. A call to such a tool finds none, and is refused. */
export function knownTool(source: string, analysisOf = analyze): KnownTool | undefined {
  const { data: definition } = definitionSchema.safeParse(parseJson(source));
  if (!definition) return undefined;
  const digest = definitionDigest(definition);
  return { definition, digest, ...analysisOf(definition, digest), checkInput: schemaChecker(definition.inputSchema) };
}

/** The receipts that a tool brings to each of its calls. */
export function toolReceipts({ receipt, digest, pin }: KnownTool): Receipt[] {
  if (!pin) return [receipt];
  const signals = pin.changes.map((kind) => ({ type: 'definition.changed' as const, confidence: 1, kind }));
  return [receipt, { analyzer: 'pin', version: 1, digest, covers: ['definition.changed'], signals }];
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
