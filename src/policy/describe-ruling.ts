import { describeRule, describeRuleToAgent } from './describe';
import type { Rule } from './rule';
import type { Match, Ruling } from './ruling';

function matchSentence({ rule, managed, indeterminate }: Match, describe: (rule: Rule) => string): string {
  const which = managed ? "An administrator's rule" : 'A rule';
  return `${which} ${indeterminate ? 'could not be checked for this call' : 'applies'}: ${describe(rule)}`;
}

function rulingSentence({ reasonCode, matched: [deciding] }: Ruling, describe: (rule: Rule) => string): string {
  if (reasonCode === 'managed_policy_invalid') {
    return "The organisation's policy for Hatchway cannot be read, so every call is denied.";
  }
  if (reasonCode === 'not_on_allowlist') return 'This tool is not on the allowlist.';
  return deciding ? matchSentence(deciding, describe) : 'No rule stands against this call.';
}

/** Why a call got its verdict, in one sentence for the person. */
export function describeRuling(ruling: Ruling): string {
  return rulingSentence(ruling, describeRule);
}

/** The same for the `reason` of an answer. It names no site. */
export function describeRulingToAgent(ruling: Ruling): string {
  return rulingSentence(ruling, describeRuleToAgent);
}
