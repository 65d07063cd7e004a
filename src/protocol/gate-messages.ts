import * as z from 'zod/mini';
import { UNGUARDED_CAUSES } from './guard-status';
import { LIMITS } from './limits';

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
/** `visit` counts the document's changes of address, and `touches` its clicks and edits. */
const address = { url, visit: z.int(), touches: z.optional(z.int()) };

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

const staleCause = z.enum([
  'url_changed',
  'tool_gone',
  'definition_changed',
  'form_changed',
  'staged_values_changed',
  'document_gone',
]);

/** A held input's form as it is now. With `cause`, it is no longer the one that was reviewed, and was not filled. */
export const formCheckSchema = z.object({ fields: z.optional(formFieldsSchema), cause: z.optional(staleCause) });
export type FormCheck = z.infer<typeof formCheckSchema>;

/** How a call that was let through ended. */
const reportSchema = z.discriminatedUnion('kind', [
  ...returnedSchema.def.options,
  z.object({ kind: z.literal('too_large') }),
  z.object({ kind: z.literal('commit_threw') }),
  /** `objection` is what the site's `available` hook gave. */
  z.object({ kind: z.literal('unavailable'), objection: text(LIMITS.inputBytes) }),
  z.object({
    kind: z.literal('stale'),
    cause: staleCause,
  }),
]);
export type Report = z.infer<typeof reportSchema>;

/** `prefilled` is what a form's other fields hold, as a JSON object, or `null` if that is too large. */
export const heldCallSchema = z.object({ ticket, name, input, prefilled: z.optional(input) });
export type HeldCall = z.infer<typeof heldCallSchema>;

/** All that a gate can say. Who it is comes from the browser's `sender`, so no message has an origin. */
export const fromGateSchema = z.discriminatedUnion('type', [
  /**
   * The greeting, which only what happened to running calls may precede. `held` and `running` are the tickets that
   * outlived the last connection. `catalog` is the digest that a worker gave for the tools, and `hidden` what it hid.
   */
  z.object({
    ...address,
    type: z.literal('hello'),
    id,
    held: z.array(ticket),
    running: z.array(ticket),
    catalog: z.optional(text(64)),
    hidden: names,
  }),
  /** One part of a change to the catalog. `fresh` begins a whole catalog. The last part has an `id`. */
  z.object({
    type: z.literal('tools'),
    id: z.optional(id),
    fresh: flag,
    put: perTool(text(LIMITS.definitionBytes)),
    gone: names,
  }),
  z.object({ ...address, type: z.literal('url') }),
  z.object({ type: z.literal('listed'), routed: z.boolean(), workingSet: names }),
  z.object({
    type: z.literal('unguarded'),
    tools: perTool(z.object({ name, cause: z.enum(UNGUARDED_CAUSES), isNew: z.boolean() })),
  }),
  /** One call or several: to the tool itself, by name, or as a plan. */
  z.object({
    ...address,
    type: z.literal('calls'),
    id,
    steps: z.array(heldCallSchema).check(z.minLength(1), z.maxLength(LIMITS.pendingPerSite)),
    as: z.enum(['call', 'invoke', 'plan']),
    dryRun: flag,
    caller: z.optional(z.object({ agent: text(40), proof: text(64) })),
  }),
  /** No verdict on these came in time, and the agent has been told that they did not run. */
  z.object({ type: z.literal('gave_up'), tickets: z.array(ticket).check(z.maxLength(LIMITS.pendingPerSite)) }),
  /** `leaving`: a navigation is under way, so the answer must not wait. */
  z.object({ ...address, type: z.literal('own'), id, name, input, leaving: flag }),
  /** A navigation cut off the status call with this input, so its reply reaches no agent. */
  z.object({ type: z.literal('unheard'), input }),
  /** A form has been called, and the gate needs `form-calls.js`. The reply comes when the worker has tried to add it. */
  z.object({ type: z.literal('form_script'), id }),
  /** An approved call has passed the gate's last checks, and goes to its tool. */
  z.object({ type: z.literal('begun'), call: id }),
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
  }),
  /** How the site's `undo` ended, if it could be called. The reply is `true` if that was a success. */
  z.object({ type: z.literal('undone'), id, call: id, report: z.optional(reportSchema) }),
  /** Whether what a step of a plan gave is the site's way to say no. The reply is the kind of failure, or `null`. */
  z.object({ type: z.literal('failure'), id, name, isRead: flag, returned: returnedSchema }),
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
