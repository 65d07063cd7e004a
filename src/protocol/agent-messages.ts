// Between `hatchway mcp` and the worker. The host only passes these on.
import { z } from 'zod';
import { AGENT_NAME } from './agents';
import type { GuardStatus } from './guard-status';
import type { Json, JsonObject } from './json';
import type { Returned } from './report';
import { REMEDY_CHOICES } from './statuses';

const id = z.int();
const signed = { id, agent: z.string().regex(AGENT_NAME), credential: z.string().min(32).max(200) };

/** All that an agent can say. None of it approves, changes a rule or reads the log. */
export const fromAgentSchema = z.discriminatedUnion('type', [
  z.object({ ...signed, type: z.literal('tool'), name: z.string(), input: z.unknown() }),
  /** Waits until a request has ended, or with `untilApproved` until the person has approved it. */
  z.object({ ...signed, type: z.literal('wait'), approvalId: z.string(), ms: z.number(), untilApproved: z.boolean() }),
  z.object({ ...signed, type: z.literal('withdraw'), approvalId: z.string() }),
  /** Tells the tool that runs for the message `of` that the agent has stopped waiting. */
  z.object({ ...signed, type: z.literal('cancel'), of: id }),
  /** What the agent's user chose after the denial with this seq. */
  z.object({ ...signed, type: z.literal('remedy'), call: id, choice: z.enum(REMEDY_CHOICES) }),
  z.object({ id, type: z.literal('health') }),
]);
export type FromAgent = z.infer<typeof fromAgentSchema>;

/** `own` is an answer of Hatchway's, which a site's value can therefore never pass for. */
export type AgentReply = { own: JsonObject } | { site: Returned };
export type ToAgent = { id: number; reply: AgentReply };

/** For `hatchway doctor`. `hasWebMcp` is absent where no open page could tell. */
export type Health = {
  version: string;
  id: string;
  browser: number;
  hasSiteAccess: boolean;
  hasWebMcp?: boolean;
  /** How many open tabs have each status. An older extension does not say. */
  tabs?: Partial<Record<GuardStatus['is'], number>>;
  paired: number;
};

/** The browser takes 1 MB at most from a host, so a client's line comes in parts. Without `part`, the client has gone. */
export type FromHost = { client: number; part?: string; isLast?: boolean };
export type ToHost = { client: number; message: Json };
