import { z } from 'zod';
import { AGENT_NAME } from '../agents';
import { LIMITS } from '../limits';
import { SUPPOSABLE } from '../test-call';
import { RISKS } from '../tool';

const origin = z.string().max(500);
const version = z.string().max(100);

/** `basedOn` is the version that the person was looking at. If another is in force by now, nothing changes. */
export const ruleCommands = [
  /** The rulebook parses the ruleset, so that it can say what is wrong with it. */
  z.strictObject({
    type: z.literal('publish_ruleset'),
    ruleset: z.unknown(),
    basedOn: version,
    cause: z.enum(['edit', 'import']),
  }),
  z.strictObject({
    type: z.literal('use_preset'),
    preset: z.enum(['balanced', 'strict', 'read-only', 'observe']),
    basedOn: version,
  }),
  z.strictObject({ type: z.literal('roll_back'), version, basedOn: version }),
  z.strictObject({
    type: z.literal('set_tool_class'),
    origin,
    tool: z.string().max(128),
    risk: z.enum(RISKS).nullable(),
    analyzed: z.enum(RISKS).optional(),
  }),
  z.strictObject({ type: z.literal('block_site'), origin }),
  /** Says what would become of a call, and changes nothing. `input` is JSON text. */
  z.strictObject({
    type: z.literal('test_call'),
    origin,
    topOrigin: origin.optional(),
    agent: z.string().regex(AGENT_NAME).optional(),
    tool: z.string().min(1).max(128),
    input: z.string().max(LIMITS.inputBytes),
    suppose: z.strictObject({
      risk: z.enum(RISKS).optional(),
      signals: z.array(z.enum(SUPPOSABLE)).max(SUPPOSABLE.length),
      calls: z.int().min(0).optional(),
    }),
  }),
] as const;
