import type { SignalType } from '../protocol/signals';
import type { Risk, Verdict } from '../protocol/tool';
import type { Counter } from './conditions';
import type { Rule } from './rule';

/** A rule's most telling condition, the most telling first. `scope` is a rule with none. */
export const CAUSES = ['signal', 'argument', 'rate', 'risk', 'scope'] as const;
export type Cause = (typeof CAUSES)[number];

export type Match = {
  id: string;
  /** What the rule contributed, after its stage and any doubt. */
  verdict: Verdict;
  managed: boolean;
  allowsGrants: boolean;
  indeterminate: boolean;
  cause: Cause;
  /** The rule's signals that were found or, if none was, those that no scan covers. */
  signals: SignalType[];
  rule: Rule;
};

/** Stable: agents and logs rely on these. A rule that matched on a signal gives that signal's code. */
export type ReasonCode =
  | 'no_rule_matched'
  | 'not_on_allowlist'
  | 'managed_policy_invalid'
  | 'indeterminate'
  | 'argument_rule'
  | 'rate_rule'
  | 'scope_rule'
  | (typeof RISK_CODES)[Risk]
  | (typeof SIGNAL_CODES)[SignalType];

export const RISK_CODES = {
  READ: 'risk_read',
  WRITE: 'risk_write',
  CONSEQUENTIAL: 'risk_consequential',
  UNKNOWN: 'risk_unknown',
} as const satisfies Record<Risk, string>;

export const SIGNAL_CODES = {
  'input.secret': 'input_secret',
  'input.card_number': 'input_card_number',
  'input.iban': 'input_iban',
  'input.foreign_url': 'input_foreign_url',
  'input.amount': 'input_amount',
  'input.schema_violation': 'input_schema_violation',
  'input.carried_data': 'input_carried_data',
  'definition.hidden_characters': 'definition_hidden_characters',
  'definition.instructs_agent': 'definition_instructs_agent',
  'definition.secret': 'definition_secret',
  'definition.changed': 'definition_changed',
  'result.hidden_characters': 'result_hidden_characters',
  'result.instructs_agent': 'result_instructs_agent',
  'result.secret': 'result_secret',
  'tab.flagged_result': 'tab_flagged_result',
} as const satisfies Record<SignalType, string>;

export type Ruling = {
  verdict: Verdict;
  /** After the person's class. */
  risk: Risk;
  reasonCode: ReasonCode;
  /** The deciding rule, or one of `BUILT_IN_IDS`. */
  ruleId: string;
  /** Present on a deny. */
  status?: 'POLICY_DENIED' | 'VALIDATION_FAILED';
  remedy?: string;
  /** The strictest first. */
  matched: Match[];
  /** The shadow rules that would have matched. */
  shadowed: string[];
  /** To bump for this call, each as often as it is listed. A denied call counts for nothing, so retrying does not prolong a limit. */
  counters: Counter[];
  /** Of each operation that the call names, after the person's class. */
  operationRisks: Risk[];
  /** What a grant has to cover: the tool as such, and operations by their index. */
  asksFor: { tool: boolean; operations: number[] };
  /** The ask comes from the risk class alone, so a grant may answer it. */
  grantable: boolean;
  /** The name of each of its operations could be read. */
  isNamed: boolean;
  /** The input itself is a reason to ask, so the site's hooks must not see it before approval. */
  inputIsReason: boolean;
  needsPasskey: boolean;
};
