import type { GrantMiss } from './grant';
import type { Json } from './json';
import type { Changed, Preview } from './preview';
import type { Signal } from './signals';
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
  | 'earlier_step_stopped';

export type Approver = 'person' | 'passkey';

export type Ending =
  | { status: 'APPROVED_EXECUTED'; result: Json; changed?: Changed; withheld?: true }
  | { status: 'REJECTED'; choice?: RejectionChoice }
  | { status: 'EXPIRED' }
  | { status: 'APPROVAL_STALE'; cause: StaleCause }
  /** `error` is the site's text. */
  | { status: 'FAILED'; cause: 'tool_threw' | 'result_too_large' | 'log_failed'; error?: string }
  | { status: 'OUTCOME_UNKNOWN'; cause: 'page_left' | 'commit_threw' | 'no_answer'; result?: Json };

export type RequestState =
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
  risk: Risk;
  riskReason: string;
  /** The rules that ask, as sentences. `byRisk`: the rule asks only because of the risk class. */
  reasons: { ruleId: string; sentence: string; managed: boolean; byRisk: boolean; indeterminate: boolean }[];
  /** All findings on this call, also those that do not ask. */
  signals: Signal[];
  /** The earlier result in this tab that was flagged. Without `signal`, it could not be checked. */
  flaggedBy?: { call: number; tool: string; signal?: Signal };
  preview: Preview;
  createdAt: number;
  expiresAt: number;
  grantable: boolean;
  grantMisses: GrantMiss[];
  needsPasskey: boolean;
  /** What became of the same call when it was last made. */
  earlier?: 'ran' | 'rejected';
  /** Approved tools that ran in this tab while it waited. */
  ranMeanwhile: string[];
  /** Set where the agent submitted it as a step of a plan. `step` counts from 1. */
  plan?: { id: string; step: number; steps: number };
  state: RequestState;
  undo?: 'offered' | 'running' | 'done' | 'failed';
};
