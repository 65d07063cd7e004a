import type { Decision } from '../audit/event';
import type { Policy } from '../policy/policy';
import { digestOfText } from '../protocol/digest';
import { type GrantTerms, grantTermsSchema } from '../protocol/grant';
import { valueAt } from '../protocol/json';
import { commonest, signalsOf, typedArguments } from './evidence';
import { type Figures, figuresOn } from './figures';
import { type GrantCandidate, grantJudge } from './grant-judge';
import { byTool, type LabelledCall } from './labels';
import { UNKNOWN_RATES } from './rates';
import { REPEATS } from './rollout';

const WEEK_MINUTES = 7 * 24 * 60;
const MOST_VALUES = 8;

export type GrantDraft = { id: string; grant: GrantCandidate; figures: Figures };

function amountPath(approved: Decision[]): string | undefined {
  const paths = approved.flatMap((decision) => signalsOf(decision, 'input.amount').flatMap(({ path }) => path ?? []));
  return commonest(paths, 1)[0];
}

function amountsAt(path: string, decisions: Decision[]): number[] {
  return decisions.map(({ input }) => valueAt(input.value, path)).filter((value) => typeof value === 'number');
}

/**
 * Where money is involved, every candidate has a ceiling: the most that was approved, or the most below what was
 * turned down. Approving small sums is no consent to large ones.
 */
function ceilings(approved: Decision[], refused: Decision[]): GrantTerms[] {
  const path = amountPath(approved);
  if (path === undefined) return [{}];
  const amounts = amountsAt(path, approved);
  const leastRefused = Math.min(...amountsAt(path, refused));
  return [amounts, amounts.filter((amount) => amount < leastRefused)]
    .filter((list) => list.length > 0)
    .map((list) => ({ amount: { path, each: Math.max(...list) } }));
}

function candidateTerms(approved: Decision[], refused: Decision[]): GrantTerms[] {
  const values = approved.flatMap((decision) => [...typedArguments(decision)]);
  const pins = commonest(values, REPEATS)
    .slice(0, MOST_VALUES)
    .map(([path, value]) => ({ values: [{ path, value }] }));
  const limits = ceilings(approved, refused);
  return [{}, ...pins]
    .flatMap((pin) => limits.map((ceiling) => ({ minutes: WEEK_MINUTES, ...pin, ...ceiling })))
    .filter((terms) => grantTermsSchema.safeParse(terms).success);
}

function draftGrant(policy: Policy, group: LabelledCall[]): GrantDraft[] {
  const approvals = group.filter(({ label, decision }) => label === 'wanted' && decision.action === 'ask');
  const refusals = group.filter(({ label }) => label === 'unwanted');
  const newest = group.at(-1)?.decision;
  if (!newest || approvals.length < REPEATS) return [];
  const { origin, top_origin: topOrigin, tool, definition } = newest;
  const id = `grant-${digestOfText(`${origin} ${topOrigin} ${tool}`).slice(0, 12)}`;
  const decisions = (calls: LabelledCall[]) => calls.map(({ decision }) => decision);

  const drafts = candidateTerms(decisions(approvals), decisions(refusals)).flatMap((terms) => {
    const grant = { origin, topOrigin, tool, definition, terms };
    const figures = figuresOn([...approvals, ...refusals], grantJudge(policy, grant, UNKNOWN_RATES));
    // A refusal that cannot be judged may be one that the grant would have let through.
    const isSafe = figures.trueNegatives === refusals.length;
    return isSafe && figures.truePositives >= REPEATS ? [{ id, grant, figures }] : [];
  });
  return drafts.sort((a, b) => b.figures.truePositives - a.figures.truePositives).slice(0, 1);
}

/** For each tool that keeps being approved, a grant that covers none of the calls that were turned down. */
export function draftGrants(policy: Policy, calls: LabelledCall[]): GrantDraft[] {
  return byTool(calls, ({ origin, top_origin }) => `${origin} ${top_origin}`).flatMap((group) => draftGrant(policy, group));
}
