import type { Assertion, Passkey } from '../protocol/assertion';
import type { Json } from '../protocol/json';
import type { Receipt, RiskReceipt } from '../protocol/signals';
import type { CallStatus, RejectionChoice } from '../protocol/statuses';
import type { Frame, Risk, Verdict } from '../protocol/tool';

/** What the log keeps of an input or result, after redaction: the whole `value`, an `excerpt`, or neither. */
export type Kept = { digest: string; bytes: number; value?: Json; excerpt?: string; redacted?: true };

type AtTool = { origin: string; top_origin: string; tool: string };
/** `call` is the `seq` of the decision that this event follows from. */
type OfCall = AtTool & { call: number };
type OfRequest = OfCall & { approval_id: string };
/** Present where the person confirmed with a passkey. */
type Confirmed = { assertion?: Assertion };

export type DecidedBy =
  | { by: 'rule'; id: string }
  | { by: 'grant'; id: string }
  /** `pause`: the person paused the site. `hatchway`: a limit or a fault, named by `reason_code`. */
  | { by: 'pause' | 'hatchway' };

export type Decision = AtTool & {
  kind: 'decision';
  frame: Frame;
  url: string;
  /** The digest of the tool's definition. */
  definition: string;
  /** `recheck` is a read that Hatchway itself repeated around an approval. */
  via: 'script' | 'form' | 'invoke' | 'recheck';
  input: Kept;
  risk: Risk;
  /** The analyzer's own finding. `risk` differs from it where the person set the tool's class. */
  risk_receipt: RiskReceipt;
  receipts: Receipt[];
  /** The rules' verdict, before any grant or pause. */
  verdict: Verdict;
  /** What became of the call. `run` stands for its start, too. */
  action: 'run' | 'ask' | 'refuse';
  status?: CallStatus;
  reason_code: string;
  decided_by: DecidedBy;
  ruleset: string;
  managed_ruleset?: string;
  /** The ids of the rules that matched, and of the shadow rules that would have. */
  matched: string[];
  shadowed?: string[];
  approval_id?: string;
};

export type Outcome = OfCall & {
  kind: 'outcome';
  /** `NOT_RUN`: allowed, but it never reached the tool. */
  status: 'EXECUTED' | 'FAILED' | 'OUTCOME_UNKNOWN' | 'NOT_RUN';
  reason_code?: string;
  approval_id?: string;
  result?: Kept;
  receipts?: Receipt[];
  delivery?: 'redacted' | 'withheld';
  /** The ids of the result rules that matched. */
  matched?: string[];
  /** It came after the agent had cancelled, or after an earlier outcome of `OUTCOME_UNKNOWN`. */
  late?: true;
  /** The fields of a form as they were really submitted. */
  submitted?: Kept;
  /** What changed, as a list of `{ field, before, after }`. */
  changes?: Kept;
};

export type EventDraft =
  | Decision
  | Outcome
  | (AtTool & { kind: 'registration'; definition: string; risk: Risk })
  | (AtTool & { kind: 'definition_change'; definition: string; previous: string; risk: Risk; material: string[] })
  | (AtTool & { kind: 'unguarded'; reason_code: string })
  /** Refusals that needed no verdict or repeated an earlier one, folded into one event. */
  | (AtTool & { kind: 'refusals'; status: CallStatus; reason_code: string; count: number })
  | (OfRequest & Confirmed & { kind: 'approval'; digest: string; ruleset: string })
  | (OfRequest & { kind: 'rejection'; choice?: RejectionChoice })
  | (OfRequest & { kind: 'expiry' })
  | (OfRequest & { kind: 'staleness'; reason_code: string })
  | (OfRequest & { kind: 'start' })
  | (OfRequest & { kind: 'undo'; status: 'STARTED' | 'EXECUTED' | 'FAILED' })
  | (OfCall & { kind: 'label'; label: 'should_not_have_run' | 'fine' })
  | (AtTool & Confirmed & { kind: 'grant'; id: string; change: 'given' | 'revoked' | 'voided'; terms?: Json })
  | (Confirmed & { kind: 'ruleset'; ruleset: string; previous?: string; cause: string })
  /** A pause, a routing switch, what the log keeps, a rule's rollout stage. */
  | (Confirmed & { kind: 'setting'; origin?: string; name: string; value: Json })
  | (Confirmed & { kind: 'passkey'; change: 'enrolled' | 'removed'; passkey: Passkey });

/** `time` is ISO 8601. `hash` is the SHA-256 of the RFC 8785 text of the event without `hash`. */
export type AuditEvent = EventDraft & { seq: number; time: string; prev: string; hash: string };
