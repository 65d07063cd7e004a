import { z } from 'zod';
import { assertionSchema, passkeySchema } from '../../protocol/assertion';
import { PAGE_INPUTS } from '../../protocol/hold';
import { CALL_STATUSES, REJECTION_CHOICES, REMEDY_CHOICES } from '../../protocol/statuses';
import { FRAMES, RISKS, VERDICTS } from '../../protocol/tool';
import { decidedBy, json, kept, riskScan, scan, seq, sha256 } from './event-parts';

const text = z.string();
const texts = z.array(text);
const risk = z.enum(RISKS);

const atTool = { origin: text, top_origin: text, tool: text };
const ofCall = { ...atTool, call: seq.describe('The seq of the decision that this event follows from.') };
const ofRequest = { ...ofCall, approval_id: text };
const answered = {
  ...ofRequest,
  shown: kept.optional().describe('The facts that its card led with, as a list of { source, label, value }.'),
};
const confirmed = {
  assertion: z.optional(
    assertionSchema
      .clone()
      .register(z.globalRegistry, { id: 'assertion', description: 'Present where a passkey confirmed it.' }),
  ),
};

function event<Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) {
  return z.object({ kind: z.literal(kind), ...shape });
}

/** What rules see of the tool that was called, and of each operation. */
const ofPart = {
  completed_input: kept.optional().describe("The input with its defaults and a form's own values, where it had any."),
  definition_risk: risk.optional().describe('The finding for the definition alone, where the arguments raised it.'),
  argument_risk: risk.optional().describe('What the arguments alone made of it. No class lowers that.'),
  dispatches: z.literal(true).optional().describe('It only ran its operations, so its own finding did not count.'),
  aliases: texts.optional().describe('Other names under which rules that name tools covered it.'),
};

const operation = z.object({
  name: text.describe('? where it could not be read.'),
  registered: z.literal(true).optional().describe('The page offered it as a tool too.'),
  input: kept.optional(),
  risk: risk.describe("The analyzer's finding."),
  ...ofPart,
  receipts: z.array(scan).describe("Its own amounts, and the signals that it added to the call's."),
});

const byAgent = { agent: text.optional().describe('The paired name, where the call came through hatchway mcp.') };

const decision = event('decision', {
  ...atTool,
  ...byAgent,
  frame: z.enum(FRAMES),
  url: text,
  definition: text.describe("The digest of the tool's definition."),
  via: z.enum(['script', 'form', 'invoke', 'recheck']).describe('recheck: a read that Hatchway itself repeated.'),
  input: kept,
  risk,
  risk_receipt: riskScan.describe("The analyzer's finding. risk differs where a class or an operation set it."),
  ...ofPart,
  operations: z.array(operation).optional().describe('What the input named for the tool to run.'),
  receipts: z.array(scan),
  verdict: z.enum(VERDICTS).describe("The rules' verdict, before any grant or pause."),
  action: z.enum(['run', 'ask', 'refuse']).describe('What became of the call. run stands for its start, too.'),
  status: z.enum(CALL_STATUSES).optional(),
  reason_code: text,
  decided_by: decidedBy,
  ruleset: text,
  managed_ruleset: text.optional(),
  matched: texts.describe('The ids of the rules that matched.'),
  warned: texts.optional().describe('The ids of those rules that warned, other than for a signal alone.'),
  shadowed: texts.optional().describe('The ids of the shadow rules that would have matched.'),
  approval_id: text.optional(),
  trusts: texts.optional().describe('The ids of the trusts that answered for its carried data.'),
  corrects: seq.optional().describe('The call that the person corrected into this one.'),
  ticket: text.optional().describe('Two decisions with one ticket are two tries at one call.'),
});

const outcome = event('outcome', {
  ...ofCall,
  status: z
    .enum(['EXECUTED', 'FAILED', 'OUTCOME_UNKNOWN', 'NOT_RUN'])
    .describe('NOT_RUN: allowed, but it never reached the tool.'),
  reason_code: text.optional(),
  approval_id: text.optional(),
  result: kept.optional(),
  receipts: z.array(scan).optional(),
  delivery: z.enum(['redacted', 'withheld']).optional(),
  matched: texts.optional().describe('The ids of the result rules that matched.'),
  late: z.literal(true).optional().describe('It came after the agent had cancelled, or after OUTCOME_UNKNOWN.'),
  submitted: kept.optional().describe('The fields of a form as they were really submitted.'),
  changes: kept.optional().describe('What changed, as a list of { field, before, after }.'),
});

const refusals = event('refusals', {
  ...atTool,
  ...byAgent,
  tool: text.describe('Empty for the rest of a flood of unjudged calls to many different names.'),
  status: z.enum(CALL_STATUSES),
  reason_code: text,
  count: z.int(),
  since: z.iso.datetime().optional().describe('When the first of them was refused.'),
  input: kept.optional().describe('Present where each was an exact repeat of a decision just before.'),
  operations: texts.optional().describe('The names of the operations that each was to run.'),
  risk: risk.optional(),
  decided_by: decidedBy.optional().describe('Absent, like the risk and the rules, if no verdict was needed.'),
  ruleset: text.optional(),
  managed_ruleset: text.optional(),
  matched: texts.optional(),
  shadowed: texts.optional(),
}).describe('Refused calls that have no decision of their own, and are alike in all that this event says.');

const removal = event('removal', {
  cause: z.enum(['age', 'budget', 'erasure']),
  site: text.optional(),
  count: seq,
  first: seq,
  last: seq,
  unsent: seq.optional().describe('How many of them a collector was still to get.'),
  total: seq.describe('How many events have ever been removed from this log, these included.'),
}).describe('Hatchway removed count events, which lay between first and last.');

const draftSchema = z.discriminatedUnion('kind', [
  decision,
  outcome,
  event('registration', { ...atTool, definition: text, risk }),
  event('definition_change', { ...atTool, definition: text, previous: text, risk, material: texts }),
  event('unguarded', { ...atTool, reason_code: text }),
  refusals,
  event('approval', { ...answered, ...confirmed, digest: text, ruleset: text }),
  event('asked_again', { ...ofRequest, changes: kept.optional() }).describe(
    'What its card showed had changed by the approval, so it did not start, and waits for the person again.',
  ),
  event('rejection', {
    ...answered,
    choice: z.enum(REJECTION_CHOICES).optional(),
    note: text.optional().describe("The person's own words for the agent."),
    corrected: z.literal(true).optional().describe('The person put a corrected call in its place.'),
    cancelled: z.literal(true).optional().describe('The person had approved it, and stopped it before it started.'),
  }),
  event('expiry', answered),
  event('staleness', { ...answered, reason_code: text }),
  event('start', ofRequest),
  event('undo', {
    ...ofRequest,
    ...confirmed,
    status: z.enum(['STARTED', 'EXECUTED', 'FAILED']),
    reason_code: text.optional(),
  }),
  event('remedy', { ...ofCall, choice: z.enum(REMEDY_CHOICES) }).describe(
    "What the agent's client says that its user chose after a denial.",
  ),
  event('agent', {
    ...confirmed,
    agent: text,
    change: z.enum(['paired', 'rejected', 'scoped', 'revoked']),
    origins: texts.optional().describe('The sites that it may use. Any, if left out.'),
  }),
  event('label', { ...ofCall, label: z.enum(['should_not_have_run', 'fine']) }),
  event('grant', {
    ...atTool,
    ...confirmed,
    id: text,
    change: z.enum(['given', 'revoked', 'voided']),
    operations: texts.optional().describe('The operations that it lets the tool run.'),
    terms: json.optional(),
  }),
  event('trust', {
    ...confirmed,
    origin: text,
    top_origin: text,
    id: text,
    change: z.enum(['given', 'revoked']),
    from: text,
    to: text,
    minutes: z.int().optional(),
  }).describe('Data of the site from may go to the site to without asking.'),
  event('hold', {
    ...atTool,
    change: z.enum(['blocked', 'used', 'released']),
    input: z.enum(PAGE_INPUTS).optional(),
    calls: z.array(seq).describe('The calls that waited, or had been refused.'),
  }).describe('The hold blocked input to a page, the page was used all the same, or the person released it.'),
  event('ruleset', { ...confirmed, ruleset: text, previous: text.optional(), cause: text }),
  event('setting', { ...confirmed, origin: text.optional(), name: text, value: json }).describe(
    "A pause, a routing or hold switch, how long requests wait, what the log keeps, a rule's rollout stage.",
  ),
  event('passkey', { ...confirmed, change: z.enum(['enrolled', 'removed']), passkey: passkeySchema }),
  removal.extend(confirmed),
]);

/** What places an event in the chain. */
const linkSchema = z.object({
  seq,
  time: z.iso.datetime(),
  prev: sha256.describe('The hash of the event before, or 64 zeros.'),
  hash: sha256.describe('SHA-256 of the RFC 8785 text of the event without hash.'),
});

/** For files. The worker's own events are typed, and never parsed. */
export const eventSchema = z.intersection(linkSchema, draftSchema);

export type Kept = z.infer<typeof kept>;
export type Decision = z.infer<typeof decision>;
export type LoggedOperation = z.infer<typeof operation>;
export type Outcome = z.infer<typeof outcome>;
export type EventDraft = z.infer<typeof draftSchema>;
export type AuditEvent = EventDraft & z.infer<typeof linkSchema>;
export type EventOf<Kind extends AuditEvent['kind']> = Extract<AuditEvent, { kind: Kind }>;

export function isEvent(value: unknown): value is AuditEvent {
  return linkSchema.safeParse(value).success && draftSchema.safeParse(value).success;
}
