import { z } from 'zod';
import { AGENT_NAME, AGENT_NAME_RULE } from '../protocol/agents';
import { SIGNAL_TYPES } from '../protocol/signals';
import { FRAMES, RISKS, VERDICTS } from '../protocol/tool';
import { parseOriginPattern } from './origin-pattern';
import { BUILT_IN_IDS, isResultRule, NUMBER_OPS, RESULT_VERDICTS, STAGES, TEXT_OPS } from './rule';

/**
 * Checks a list only as far as its first bad item. Only the first fault is shown, and a report on each of half a million
 * would take a gigabyte.
 */
export function untilFault<Item extends z.ZodType>(list: z.ZodArray<Item>) {
  return z.preprocess((items) => {
    const fault = Array.isArray(items) ? items.findIndex((item) => !z.validate(list.element, item)) : -1;
    return Array.isArray(items) && fault >= 0 ? items.slice(0, fault + 1) : items;
  }, list);
}

function listOf<Item extends z.ZodType>(item: Item, most: number) {
  return untilFault(z.array(item).min(1).max(most));
}

export const originsSchema = listOf(
  z
    .string()
    .max(300)
    .refine(parseOriginPattern, 'Write a site without a path, like example.com or https://shop.example.com'),
  10_000,
).describe(
  'Sites, such as example.com (with its subdomains), https://shop.example.com, https://*.example.com or http://localhost:*.',
);

export const toolNameSchema = z
  .string()
  .max(200)
  .regex(/^[^\s,]+$/, 'Write one tool name without spaces, like send_email or delete_*');
export const toolsSchema = listOf(toolNameSchema, 10_000).describe('Tool names. * stands for any text.');

const agentsSchema = listOf(z.string().regex(AGENT_NAME, AGENT_NAME_RULE), 1000).describe(
  'Paired names of agents on hatchway mcp. Any other call has no name, and matches none.',
);

const scopeSchema = z.strictObject({
  origins: originsSchema.optional(),
  except_origins: originsSchema.optional(),
  tools: toolsSchema.optional(),
  except_tools: toolsSchema.optional(),
  agents: agentsSchema.optional(),
  except_agents: agentsSchema.optional(),
  frames: listOf(z.enum(FRAMES), 10).optional(),
});

const path = z
  .string()
  .max(500)
  .regex(/^(\/([^/~]|~[01])*)+$/, 'Write a JSON Pointer, like /amount or /items/*/price')
  .describe('A JSON Pointer into the input. * stands for every item of a list.');
const scalar = z.union([z.string().max(2000), z.number(), z.boolean()], 'Expected text, a number, true or false');

const comparisonSchema = z.discriminatedUnion('op', [
  z.strictObject({ path, op: z.enum(['equals', 'not_equals']), value: scalar }),
  z.strictObject({ path, op: z.enum(['one_of', 'not_one_of']), value: listOf(scalar, 10_000) }),
  z.strictObject({ path, op: z.enum(NUMBER_OPS), value: z.number() }),
  z.strictObject({ path, op: z.enum(TEXT_OPS), value: z.string().min(1).max(2000) }),
  z.strictObject({ path, op: z.enum(['present', 'absent']) }),
]);

const signalTestSchema = z.strictObject({
  type: z.enum(SIGNAL_TYPES),
  min_confidence: z.number().min(0).max(1).optional(),
  amount_above: z.number().optional().describe('For input.amount: only amounts above this one.'),
  sources: originsSchema.optional().describe('For input.carried_data: only data that came from these sites.'),
  except_sources: originsSchema.optional().describe('For input.carried_data: not data that came from these sites.'),
});

const conditionsSchema = z.strictObject({
  risk: listOf(z.enum(RISKS), 10).optional().describe('The call has one of these classes.'),
  signals: listOf(signalTestSchema, 50).optional().describe('At least one of these signals was found.'),
  arguments: listOf(comparisonSchema, 50).optional().describe('All of these comparisons hold.'),
  rate: z
    .strictObject({ calls: z.int().min(1).max(100_000), seconds: z.int().min(1).max(86_400) })
    .optional()
    .describe('The top-level site has already made this many such calls in this time.'),
});

const ruleShape = z.strictObject({
  id: z
    .string()
    .max(80)
    .regex(/^[A-Za-z\d][\w.-]*$/, 'Use letters, digits, dots, hyphens and underscores, like no-refunds'),
  note: z.string().max(500).optional().describe('For people. It changes nothing, and the agent never sees it.'),
  scope: scopeSchema.optional().describe('Where the rule applies. Everywhere, if left out.'),
  when: conditionsSchema.optional().describe('Every condition given must hold.'),
  verdict: z.enum([...VERDICTS, ...RESULT_VERDICTS]),
  remedy: z.string().max(500).optional().describe('One sentence that tells the agent what to do instead.'),
  passkey: z.boolean().optional().describe('With ask: the approval needs the passkey.'),
  repeatable: z.boolean().optional().describe('With allow: Hatchway may repeat these reads around an approval.'),
  stage: z.enum(STAGES).optional().describe('Rollout: shadow has no effect, warn only warns, paused is off.'),
  resumes_as: z
    .enum(STAGES)
    .exclude(['paused'])
    .optional()
    .describe('With paused: the stage that resuming goes back to.'),
});

export type Rule = z.infer<typeof ruleShape>;
export type Scope = z.infer<typeof scopeSchema>;
export type Conditions = z.infer<typeof conditionsSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
export type SignalTest = z.infer<typeof signalTestSchema>;

/** Parts that are each valid but together could never do what their author meant. */
function* contradictions(rule: Rule): Generator<[path: (string | number)[], message: string]> {
  const { id, verdict, when = {} } = rule;
  const onResult = isResultRule(rule);
  if (Object.values<string>(BUILT_IN_IDS).includes(id)) yield [['id'], `The id "${id}" is Hatchway's own`];
  if (rule.passkey && verdict !== 'ask') yield [['passkey'], 'Only a rule that asks can need the passkey'];
  if (rule.repeatable && (verdict !== 'allow' || rule.when || !rule.scope?.tools)) {
    yield [['repeatable'], 'A repeatable rule names its tools, has the verdict allow and has no conditions'];
  }
  if (rule.resumes_as && rule.stage !== 'paused') yield [['resumes_as'], 'Only a paused rule has a stage to resume'];
  if (verdict === 'redact' && !when.signals) yield [['verdict'], 'Name the result signals to redact'];
  if (onResult && (when.arguments || when.rate)) yield [['when'], 'A rule on results tests only risk and signals'];
  for (const [index, { type, amount_above, sources, except_sources }] of (when.signals ?? []).entries()) {
    const at = ['when', 'signals', index];
    if (type.startsWith('result.') !== onResult) {
      yield [at, onResult ? `To ${verdict}, name a result signal` : `${type} needs the verdict redact or withhold`];
    }
    if (amount_above !== undefined && type !== 'input.amount') yield [at, 'amount_above goes with input.amount'];
    if ((sources || except_sources) && type !== 'input.carried_data') yield [at, 'Sources go with input.carried_data'];
  }
}

export const ruleSchema = ruleShape.superRefine((rule, context) => {
  for (const [path, message] of contradictions(rule)) context.addIssue({ code: 'custom', path, message });
});
