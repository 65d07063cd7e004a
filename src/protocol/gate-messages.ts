import { z } from 'zod';
import { LIMITS } from './limits';
import { UNGUARDED_CAUSES } from './panel-state';

const id = z.int();
const name = z.string().max(128);
const ticket = z.string().max(64);
const url = z.string().max(2_100_000);
/** JSON text, so that the worker reads the very bytes that the page will get. */
const input = z.string().max(LIMITS.inputBytes);
const names = z.array(name).max(LIMITS.toolsPerDocument);

export const returnedSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['json', 'text']), text: z.string().max(LIMITS.resultBytes) }),
  z.object({ kind: z.literal('undefined') }),
  z.object({ kind: z.literal('threw'), name: z.string(), message: z.string(), stack: z.string().optional() }),
]);

export const formFieldsSchema = z.array(
  z.object({
    name: z.string(),
    label: z.string(),
    type: z.string(),
    before: z.string(),
    after: z.string(),
    setByAgent: z.boolean(),
  }),
);

/** How a call that was let through ended. */
const reportSchema = z.discriminatedUnion('kind', [
  ...returnedSchema.options,
  z.object({ kind: z.literal('too_large') }),
  z.object({ kind: z.literal('commit_threw') }),
  /** `verdict` is what the site's `available` hook gave. */
  z.object({ kind: z.literal('unavailable'), verdict: z.string().max(LIMITS.inputBytes) }),
  z.object({
    kind: z.literal('stale'),
    cause: z.enum([
      'url_changed',
      'tool_gone',
      'definition_changed',
      'form_changed',
      'staged_values_changed',
      'document_gone',
    ]),
  }),
]);
export type Report = z.infer<typeof reportSchema>;

const step = z.object({ ticket, name, input });
export type Step = z.infer<typeof step>;

/** All that a gate can say. Who it is comes from the browser's `sender`, so no message has an origin. */
export const fromGateSchema = z.discriminatedUnion('type', [
  /** `held` and `running` are the tickets that outlived the last connection. */
  z.object({ type: z.literal('hello'), url, held: z.array(ticket), running: z.array(ticket) }),
  z.object({
    type: z.literal('tools'),
    id,
    put: z.array(z.string().max(LIMITS.definitionBytes)).max(LIMITS.toolsPerDocument),
    gone: names,
  }),
  z.object({ type: z.literal('url'), url }),
  z.object({ type: z.literal('shelf'), routed: z.boolean(), workingSet: names }),
  z.object({
    type: z.literal('unguarded'),
    tools: z
      .array(z.object({ name, cause: z.enum(UNGUARDED_CAUSES), isNew: z.boolean() }))
      .max(LIMITS.toolsPerDocument),
  }),
  /** `again`: the worker stopped before it had answered this ticket. */
  step.extend({ type: z.literal('call'), id, url, invoked: z.boolean(), again: z.boolean().optional() }),
  z.object({
    type: z.literal('plan'),
    id,
    url,
    steps: z.array(step).min(1).max(LIMITS.pendingPerSite),
    dryRun: z.boolean(),
    again: z.boolean().optional(),
  }),
  z.object({ type: z.literal('own'), id, url, name, input, again: z.boolean().optional() }),
  /** A form's fields as they were really submitted, passwords masked. */
  z.object({ type: z.literal('submitted'), call: id, fields: z.string().max(LIMITS.resultBytes) }),
  z.object({
    type: z.literal('result'),
    id,
    call: id,
    report: reportSchema,
    late: z.boolean().optional(),
    undoable: z.boolean().optional(),
    again: z.boolean().optional(),
  }),
  /** A call that the gate will not pass on. The worker logs it, and words the answer. */
  z.object({
    type: z.literal('refused'),
    id,
    name,
    code: z.enum(['input_too_large', 'input_too_deep', 'bad_invocation', 'tool_retired']),
  }),
  /** So many calls past the rate limit have been refused without asking. */
  z.object({ type: z.literal('flood'), name, count: z.int().min(1) }),
  z.object({ type: z.literal('reply'), id, value: z.unknown() }),
]);
export type FromGate = z.infer<typeof fromGateSchema>;
export type GateMessage<T extends FromGate['type']> = Extract<FromGate, { type: T }>;
