import type { Failure } from './failure';
import type { GrantMiss } from './grant';
import type { Json } from './json';
import type { Default, ShownOperation } from './operation';
import type { Change, Changed, Preview } from './preview';
import type { Signal } from './signals';
import type { Drift, Stakes } from './stakes';
import type { RejectionChoice } from './statuses';
import type { Place, Risk, ToolDefinition } from './tool';

export type StaleCause =
  | 'document_gone'
  | 'url_changed'
  | 'tool_gone'
  | 'definition_changed'
  | 'other_call_ran'
  | 'form_changed'
  | 'staged_values_changed'
  | 'recheck_failed'
  | 'unavailable'
  | 'policy_denies'
  | 'earlier_step_stopped'
  | 'withdrawn'
  | 'no_verdict';

export type Approver = 'person' | 'passkey';

export type Ending =
  /** `failure`: the tool returned, and its result says that it did not do what was asked. */
  | { status: 'APPROVED_EXECUTED'; result: Json; changed?: Changed; withheld?: true; failure?: Failure }
  /** `cancelled`: the person had approved it, and took that back before it started. `corrected`: another call stands in its place. */
  | { status: 'REJECTED'; choice?: RejectionChoice; note?: string; cancelled?: true; corrected?: true }
  | { status: 'EXPIRED' }
  /** `objection` is the value of the site's `available` hook, as JSON text. `changes` are those of its form. */
  | { status: 'APPROVAL_STALE'; cause: StaleCause; objection?: string; changes?: Change[] }
  /** `error` is the site's text. */
  | { status: 'FAILED'; cause: 'tool_threw' | 'result_too_large' | 'log_failed'; error?: string }
  | { status: 'OUTCOME_UNKNOWN'; cause: 'page_left' | 'commit_threw' | 'no_answer' };

export type CardState =
  | { phase: 'pending' }
  /** Claimed, and waiting for its turn in the tab or for its re-check. */
  | { phase: 'approved'; by: Approver }
  | { phase: 'running'; by: Approver }
  | { phase: 'ended'; at: number; ending: Ending; by?: Approver };

/** A request as the person sees it: a card while it is open, a receipt once it has ended. */
export type Card = {
  id: string;
  /** Covers the call and its preview. An approval names it, so it changes whenever the person must look again. */
  digest: string;
  /** The `seq` of its decision, and of all its events. */
  call: number;
  events: number[];
  tabId: number;
  place: Place;
  url: string;
  definition: ToolDefinition;
  /** The pinned definition, where this one differs from it materially. */
  pinned?: ToolDefinition;
  input: Json;
  /** What the tool fills in where the input is silent. A form's own values are in its preview. */
  defaults: Default[];
  /** What the call runs, where the tool is a dispatcher. */
  operations: ShownOperation[];
  /** The tool does nothing but run them. */
  dispatches: boolean;
  risk: Risk;
  riskReason: string;
  /** The tool that the analyzer is unsure of, where a class from the person would spare later calls the prompt. */
  unsure?: string;
  /** The rules that ask, as sentences. `byRisk`: the rule asks only because of the risk class. */
  reasons: { ruleId: string; sentence: string; managed: boolean; byRisk: boolean; indeterminate: boolean }[];
  /** The rules that only warn about it, as sentences. `staged`: the rule is at that stage of its rollout. */
  warnings?: { ruleId: string; sentence: string; staged: boolean }[];
  /** All findings on this call, also those that do not ask. */
  signals: Signal[];
  /** The earlier result in this tab that was flagged. Without `signal`, it could not be checked. */
  flaggedBy?: { call: number; tool: string; signal?: Signal };
  preview: Preview;
  stakes?: Stakes;
  /** Of its tab, as a data URL. */
  picture?: string;
  drift?: Drift;
  /** What its form really sent, by the fields' names. */
  sent?: Json;
  /** What happened in its page while it waited, or soon after a no: how often the hold blocked something, and whether anything got through. */
  pageUse?: { blocked: number; wasUsed: boolean };
  /** Set where the person corrected the agent's call. `of` is the id that the agent was given. */
  correction?: { of: string; changes: Change[] };
  expiresAt: number;
  grantable: boolean;
  /** What a grant would be for. `input` has its defaults, and is left out where it is the card's own. */
  grantFor: { tool: string; operations: string[]; input?: Json };
  grantMisses: GrantMiss[];
  /** The sites whose data makes it ask, where the person can trust them towards this one. */
  trustable: string[];
  needsPasskey: boolean;
  /** What became of the same call when it was last made. */
  earlier?: 'ran' | 'rejected' | 'failed' | 'unknown';
  /** The tools, other than reads, that ran in this tab while it waited. */
  ranMeanwhile: string[];
  /** Set where the agent submitted it as a step of a plan. `step` counts from 1. */
  plan?: { id: string; step: number; steps: number };
  /** Its place among requests that the person joined and approved as one. */
  joined?: Card['plan'];
  state: CardState;
  /** One that has `failed` can be tried again, until its page goes and it has `failed_for_good`. */
  undo?: 'offered' | 'running' | 'done' | 'failed' | 'failed_for_good' | 'unknown';
};
