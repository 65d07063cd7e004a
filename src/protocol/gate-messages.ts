import * as z from 'zod/mini';
import { LIMITS } from './limits';
import { UNGUARDED_CAUSES } from './panel-state';

const text = (most: number) => z.string().check(z.maxLength(most));
const perTool = <Item extends z.ZodMiniType>(item: Item) => z.array(item).check(z.maxLength(LIMITS.toolsPerDocument));

const id = z.int();
const flag = z.optional(z.boolean());
const name = text(128);
const ticket = text(64);
const url = text(2_100_000);
/** JSON text, so that the worker reads the very bytes that the page will get. */
const input = text(LIMITS.inputBytes);
const names = perTool(name);

export const returnedSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['json', 'text']), text: text(LIMITS.resultBytes) }),
  z.object({ kind: z.literal('undefined') }),
  z.object({ kind: z.literal('threw'), name: z.string(), message: z.string(), stack: z.optional(z.string()) }),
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
  ...returnedSchema.def.options,
  z.object({ kind: z.literal('too_large') }),
  z.object({ kind: z.literal('commit_threw') }),
  /** `verdict` is what the site's `available` hook gave. */
  z.object({ kind: z.literal('unavailable'), verdict: text(LIMITS.inputBytes) }),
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
    put: perTool(text(LIMITS.definitionBytes)),
    gone: names,
  }),
  z.object({ type: z.literal('url'), url }),
  z.object({ type: z.literal('shelf'), routed: z.boolean(), workingSet: names }),
  z.object({
    type: z.literal('unguarded'),
    tools: perTool(z.object({ name, cause: z.enum(UNGUARDED_CAUSES), isNew: z.boolean() })),
  }),
  /** `again`: the worker stopped before it had answered this ticket. `synced`: it has been sent every tool. */
  z.object({ ...step.shape, type: z.literal('call'), id, url, invoked: z.boolean(), synced: flag, again: flag }),
  z.object({
    type: z.literal('plan'),
    id,
    url,
    steps: z.array(step).check(z.minLength(1), z.maxLength(LIMITS.pendingPerSite)),
    dryRun: z.boolean(),
    again: flag,
  }),
  /** `leaving`: a navigation is under way, so the answer must not wait. */
  z.object({ type: z.literal('own'), id, url, name, input, leaving: flag, again: flag }),
  /** A navigation cut off the status call with this input, so its reply reaches no agent. */
  z.object({ type: z.literal('unheard'), input }),
  /** A form's fields as they were really submitted, passwords masked. */
  z.object({ type: z.literal('submitted'), call: id, fields: text(LIMITS.resultBytes) }),
  z.object({
    type: z.literal('result'),
    id,
    call: id,
    report: reportSchema,
    late: flag,
    /** The agent has it already, so nothing waits for the reply. */
    delivered: flag,
    undoable: flag,
    again: flag,
  }),
  /** A call that the gate will not pass on. The worker logs it, and words the answer. */
  z.object({
    type: z.literal('refused'),
    id,
    name,
    code: z.enum(['input_too_large', 'input_too_deep', 'bad_invocation', 'tool_retired']),
  }),
  /** So many calls past the rate limit have been refused without asking. */
  z.object({ type: z.literal('flood'), name, count: z.int().check(z.positive()) }),
  z.object({ type: z.literal('reply'), id, value: z.unknown() }),
]);
export type FromGate = z.infer<typeof fromGateSchema>;
export type GateMessage<T extends FromGate['type']> = Extract<FromGate, { type: T }>;
