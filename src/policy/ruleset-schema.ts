import { z } from 'zod';
import { RISKS } from '../protocol/tool';
import { isExactOrigin, parseOriginPattern } from './origin-pattern';
import { originsSchema, ruleSchema, toolNameSchema, toolsSchema, untilFault } from './rule-schema';
import { classKey } from './ruleset';

const MODES = ['blocklist', 'allowlist'] as const;

export const exactOriginSchema = z
  .string()
  .max(300)
  .refine(isExactOrigin, 'Write one origin, like https://example.com');

const classOriginSchema = z
  .string()
  .max(300)
  .refine(
    (text) => isExactOrigin(text) || parseOriginPattern(text),
    'Write a site without a path, like example.com or https://shop.example.com',
  )
  .describe('One origin, or a pattern such as example.com or https://*.example.com.');

const toolClassSchema = z.strictObject({ origin: classOriginSchema, tool: toolNameSchema, risk: z.enum(RISKS) });
const listingSchema = z.strictObject({ origins: originsSchema, tools: toolsSchema.optional() });

/** The index of the first key that is there twice, or -1. */
function firstRepeat(keys: string[]): number {
  const seen = new Set<string>();
  return keys.findIndex((key) => seen.size === seen.add(key).size);
}

export const rulesetSchema = z
  .strictObject({
    $schema: z.string().max(500).optional(),
    format: z.literal('hatchway-rules'),
    version: z.literal(1),
    name: z.string().min(1).max(100),
    mode: z.enum(MODES).default('blocklist').describe('In allowlist mode, whatever is not listed is denied.'),
    // Not a kind of rule, so that adding a rule can never loosen a verdict.
    allowlist: untilFault(z.array(listingSchema))
      .prefault([])
      .describe('The sites, and their tools, that allowlist mode admits.'),
    classes: untilFault(z.array(toolClassSchema)).prefault([]).describe("Tools whose class replaces the analyzer's."),
    allow_grants: z
      .boolean()
      .optional()
      .describe('In a managed ruleset: a grant may answer a rule that asks for the risk alone.'),
    rules: untilFault(z.array(ruleSchema)),
  })
  .superRefine(({ rules, classes }, context) => {
    const rule = firstRepeat(rules.map(({ id }) => id));
    if (rule >= 0) {
      const message = `Two rules have the id "${rules[rule]?.id}"`;
      context.addIssue({ code: 'custom', path: ['rules', rule, 'id'], message });
    }
    const classed = firstRepeat(classes.map(({ origin, tool }) => classKey(origin, tool)));
    if (classed >= 0) {
      context.addIssue({ code: 'custom', path: ['classes', classed], message: 'This tool already has a class' });
    }
  });

export type Ruleset = z.infer<typeof rulesetSchema>;
export type ToolClass = z.infer<typeof toolClassSchema>;
export type Listing = z.infer<typeof listingSchema>;
