import { z } from 'zod';
import { eventSchema } from './event';
import { json, seq, sha256 } from './event-parts';

export const FORMAT = 'hatchway-audit';
export const VERSION = 1;
/** How many levels an item may nest. It bounds the stack that a hostile file can claim. */
export const DEEPEST = 500;

const signature = z.string().describe('Ed25519, in base64url.');
const checkpoint = z.strictObject({ seq: z.int().min(0), hash: sha256, signature });

const scope = z
  .strictObject({ site: z.string().optional(), from: z.iso.datetime().optional(), to: z.iso.datetime().optional() })
  .describe('Empty for the whole log. A period includes from and excludes to.');

export const labelsSchema = z
  .strictObject({ device: z.string().optional(), person: z.string().optional() })
  .describe("An admin's names for the browser, from its managed policy.");

/** The members that are small enough to hold whole. */
export const frontSchema = z.strictObject({
  format: z.literal(FORMAT),
  version: z.literal(VERSION),
  exported: z.iso.datetime(),
  scope,
  labels: labelsSchema.optional(),
  key: z.strictObject({
    algorithm: z.literal('Ed25519'),
    public_key: z.string().regex(/^[\w-]{42}[AEIMQUYcgkosw048]$/),
    fingerprint: sha256,
  }),
  head: checkpoint.describe('The newest event of the log when it was exported, in scope or not.'),
});

export const sealSchema = z.strictObject({
  count: z.int().min(0),
  marks: z
    .array(z.tuple([seq, seq, z.string()]))
    .describe('[n, seq of the nth event, first 16 digits of the digest of the first n events]'),
  digests: z.record(z.string(), sha256).describe('One for each other member.'),
  signature,
});

/** The members that are written and read one item at a time. */
export const ITEM_SCHEMAS = {
  events: eventSchema,
  gaps: z.tuple([seq, seq]).describe('The first and last seq of a run of events that the export does not hold.'),
  checkpoints: checkpoint,
  rulesets: z.union([
    z.strictObject({ version: z.string(), ruleset: json }),
    z.strictObject({ version: z.string(), error: z.string() }).describe('A managed ruleset that could not be read.'),
  ]),
  definitions: z.strictObject({
    digest: z.string(),
    origin: z.string(),
    definition: json,
    redacted: z.literal(true).optional().describe('It held a secret, so it no longer has its digest.'),
  }),
};

export type Front = z.infer<typeof frontSchema>;
export type Scope = Front['scope'];
export type Seal = z.infer<typeof sealSchema>;
export type ListName = keyof typeof ITEM_SCHEMAS;
export type Item<Name extends ListName> = z.infer<(typeof ITEM_SCHEMAS)[Name]>;
export type Gap = Item<'gaps'>;

export function isListName(name: string): name is ListName {
  return Object.hasOwn(ITEM_SCHEMAS, name);
}

export function isWhole({ site, from, to }: Scope): boolean {
  return site === undefined && from === undefined && to === undefined;
}

/** The JSON Schema that the docs publish. */
export function exportJsonSchema(): object {
  const lists = Object.entries(ITEM_SCHEMAS).map(([name, item]) => [name, z.array(item)]);
  const whole = frontSchema.extend({ ...Object.fromEntries(lists), seal: sealSchema });
  const titled = whole.meta({ title: 'Hatchway audit export, format 1' });
  return z.toJSONSchema(titled, { io: 'input', unrepresentable: 'any' });
}
