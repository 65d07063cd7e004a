// The tester: what the panel may suppose of a call, and what the worker makes of it.
import { isObject } from './json';
import type { Place, Risk, Verdict } from './tool';

/** What depends on the history of a tab, so the person can ask to suppose it. */
export const SUPPOSABLE = ['input.carried_data', 'definition.changed', 'tab.flagged_result'] as const;
export type Supposable = (typeof SUPPOSABLE)[number];

/** `risk` stands in for the analyzer's finding, and `calls` for every count of a rate. */
export type Suppositions = { risk?: Risk; signals: Supposable[]; calls?: number };

/** The reply to `test_call`. */
export type TestedCall = {
  place: Place;
  /** What would become of the call, after pauses, grants and trusts. */
  effect: Verdict;
  /** What made that differ from the rules' verdict. `scope`: the agent is not paired for this site. */
  overriddenBy?: 'pause' | 'grant' | 'trust' | 'scope';
  reason: string;
  remedy?: string;
  risk: Risk;
  /** Absent where a class set the risk. */
  riskReason?: string;
  /** Where the definition came from: an open page, the log, or nowhere, so that only the name was judged. */
  source: 'page' | 'log' | 'name';
  isHidden: boolean;
  needsPasskey: boolean;
  isGrantable: boolean;
  /** The rules that fit but did not decide. */
  others: { sentence: string; staged: boolean; indeterminate: boolean }[];
  shadowed: string[];
};

export function isTestedCall(value: unknown): value is TestedCall {
  return isObject(value) && typeof value.effect === 'string';
}
