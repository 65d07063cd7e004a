import { z } from 'zod';
import { assertionSchema, passkeySchema } from '../protocol/assertion';
import { CALL_STATUSES, REJECTION_CHOICES } from '../protocol/statuses';
import { FRAMES, RISKS, VERDICTS } from '../protocol/tool';
import { decidedBy, json, kept, receipt, riskReceipt, seq, sha256 } from './event-parts';

const text = z.string();
const texts = z.array(text);
const risk = z.enum(RISKS);

const atTool = { origin: text, top_origin: text, tool: text };
const ofCall = { ...atTool, call: seq.describe('The seq of the decision that this event follows from.') };
const ofRequest = { ...ofCall, approval_id: text };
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

const decision = event('decision', {
  ...atTool,
  frame: z.enum(FRAMES),
  url: text,
  definition: text.describe("The digest of the tool's definition."),
  via: z.enum(['script', 'form', 'invoke', 'recheck']).describe('recheck: a read that Hatchway itself repeated.'),
  input: kept,
  risk,
  risk_receipt: riskReceipt.describe("The analyzer's finding. risk differs where the person set the tool's class."),
  definition_risk: risk.optional().describe('The finding for the definition alone, where the arguments raised it.'),
  receipts: z.array(receipt),
  verdict: z.enum(VERDICTS).describe("The rules' verdict, before any grant or pause."),
  action: z.enum(['run', 'ask', 'refuse']).describe('What became of the call. run stands for its start, too.'),
  status: z.enum(CALL_STATUSES).optional(),
  reason_code: text,
  decided_by: decidedBy,
  ruleset: text,
  managed_ruleset: text.optional(),
  matched: texts.describe('The ids of the rules that matched.'),
  shadowed: texts.optional().describe('The ids of the shadow rules that would have matched.'),
  approval_id: text.optional(),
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
  receipts: z.array(receipt).optional(),
  delivery: z.enum(['redacted', 'withheld']).optional(),
  matched: texts.optional().describe('The ids of the result rules that matched.'),
  late: z.literal(true).optional().describe('It came after the agent had cancelled, or after OUTCOME_UNKNOWN.'),
  submitted: kept.optional().describe('The fields of a form as they were really submitted.'),
  changes: kept.optional().describe('What changed, as a list of { field, before, after }.'),
});

const removal = event('removal', {
  cause: z.enum(['age', 'budget', 'erasure']),
  site: text.optional(),
  count: seq,
  first: seq,
  last: seq,
  total: seq.describe('How many events have ever been removed from this log, these included.'),
}).describe('Hatchway removed count events, which lay between first and last.');

const draftSchema = z.discriminatedUnion('kind', [
  decision,
  outcome,
  event('registration', { ...atTool, definition: text, risk }),
  event('definition_change', { ...atTool, definition: text, previous: text, risk, material: texts }),
  event('unguarded', { ...atTool, reason_code: text }),
  event('refusals', { ...atTool, status: z.enum(CALL_STATUSES), reason_code: text, count: z.int() }).describe(
    'Refusals that needed no verdict or repeated an earlier one, folded into one event.',
  ),
  event('approval', { ...ofRequest, ...confirmed, digest: text, ruleset: text }),
  event('rejection', { ...ofRequest, choice: z.enum(REJECTION_CHOICES).optional() }),
  event('expiry', ofRequest),
  event('staleness', { ...ofRequest, reason_code: text }),
  event('start', ofRequest),
  event('undo', { ...ofRequest, status: z.enum(['STARTED', 'EXECUTED', 'FAILED']) }),
  event('label', { ...ofCall, label: z.enum(['should_not_have_run', 'fine']) }),
  event('grant', {
    ...atTool,
    ...confirmed,
    id: text,
    change: z.enum(['given', 'revoked', 'voided']),
    terms: json.optional(),
  }),
  event('ruleset', { ...confirmed, ruleset: text, previous: text.optional(), cause: text }),
  event('setting', { ...confirmed, origin: text.optional(), name: text, value: json }).describe(
    "A pause, a routing switch, what the log keeps, a rule's rollout stage.",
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
export type Outcome = z.infer<typeof outcome>;
export type EventDraft = z.infer<typeof draftSchema>;
export type AuditEvent = EventDraft & z.infer<typeof linkSchema>;
export type EventOf<Kind extends AuditEvent['kind']> = Extract<AuditEvent, { kind: Kind }>;

export function isEvent(value: unknown): value is AuditEvent {
  return linkSchema.safeParse(value).success && draftSchema.safeParse(value).success;
}
