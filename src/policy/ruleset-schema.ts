import { z } from 'zod';
import { RISKS } from '../protocol/tool';
import { originParts, parseOriginPattern } from './origin-pattern';
import { originsSchema, ruleSchema, toolNameSchema, toolsSchema } from './rule-schema';
import { classKey } from './ruleset';

const MODES = ['blocklist', 'allowlist'] as const;

function isExactOrigin(text: string): boolean {
  if (originParts(text).scheme === '') return parseOriginPattern(text)?.host === text && text.includes(':');
  return !text.includes('*') && new URL(text).origin === text;
}

export const exactOriginSchema = z
  .string()
  .max(300)
  .refine(isExactOrigin, 'Write one origin, like https://example.com');

const toolClassSchema = z.strictObject({ origin: exactOriginSchema, tool: toolNameSchema, risk: z.enum(RISKS) });
const listingSchema = z.strictObject({ origins: originsSchema, tools: toolsSchema.optional() });

function* repeats(keys: string[]): Generator<[index: number, key: string]> {
  const seen = new Set<string>();
  for (const [index, key] of keys.entries()) {
    if (seen.has(key)) yield [index, key];
    seen.add(key);
  }
}

export const rulesetSchema = z
  .strictObject({
    $schema: z.string().max(500).optional(),
    format: z.literal('hatchway-rules'),
    version: z.literal(1),
    name: z.string().min(1).max(100),
    mode: z.enum(MODES).default('blocklist').describe('In allowlist mode, whatever is not listed is denied.'),
    // Not a kind of rule, so that adding a rule can never loosen a verdict.
    allowlist: z.array(listingSchema).default([]).describe('The sites, and their tools, that allowlist mode admits.'),
    classes: z.array(toolClassSchema).default([]).describe("Tools whose class replaces the analyzer's."),
    rules: z.array(ruleSchema),
  })
  .superRefine(({ rules, classes }, context) => {
    for (const [index, id] of repeats(rules.map((rule) => rule.id))) {
      context.addIssue({ code: 'custom', path: ['rules', index, 'id'], message: `Two rules have the id "${id}"` });
    }
    for (const [index] of repeats(classes.map(({ origin, tool }) => classKey(origin, tool)))) {
      context.addIssue({ code: 'custom', path: ['classes', index], message: 'This tool already has a class' });
    }
  });

export type Ruleset = z.infer<typeof rulesetSchema>;
export type ToolClass = z.infer<typeof toolClassSchema>;
export type Listing = z.infer<typeof listingSchema>;
