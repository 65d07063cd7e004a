import type { Decision } from '../audit/event';
import { afterUse } from '../policy/grant';
import type { Policy } from '../policy/policy';
import { digestOfText } from '../protocol/digest';
import { type GrantTerms, grantTermsSchema } from '../protocol/grant';
import { commonest, signalsOf, typedArguments } from './evidence';
import { type Figures, figuresOn } from './figures';
import { type GrantCandidate, grantJudge, unused } from './grant-judge';
import { byTool, type LabelledCall, SEARCHED_LABELS } from './labels';
import { UNKNOWN_RATES } from './rates';
import { REPEATS } from './rollout';

const WEEK_MINUTES = 7 * 24 * 60;
const MOST_VALUES = 8;

export type GrantDraft = { id: string; grant: GrantCandidate; figures: Figures };

/** A sum that is only mentioned within a text has a span, and is no argument that a grant could cap. */
function amountPath(approved: Decision[]): string | undefined {
  const fields = approved.flatMap((decision) => signalsOf(decision, 'input.amount')).filter(({ span }) => !span);
  return commonest(
    fields.flatMap(({ path }) => path ?? []),
    1,
  )[0];
}

/** As a grant reads them, which is by spending. One that it cannot read spends nothing. */
function amountsAt(path: string, decisions: Decision[]): number[] {
  const meter = unused({ origin: '', topOrigin: '', tool: '', terms: { amount: { path } } });
  return decisions.map(({ input }) => afterUse(meter, input.value ?? null).spent).filter((spent) => spent > 0);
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
  const newest = group.at(-1)?.decision;
  // An approval speaks for the tool as it was defined then. A refusal counts under any definition.
  const approvals = group.filter(
    ({ label, decision }) =>
      label === 'wanted' && decision.action === 'ask' && decision.definition === newest?.definition,
  );
  const refusals = group.filter(({ label }) => label === 'unwanted');
  if (!newest || approvals.length < REPEATS) return [];
  const { origin, top_origin: topOrigin, tool } = newest;
  const id = `grant-${digestOfText(`${origin} ${topOrigin} ${tool}`).slice(0, 12)}`;
  const decisions = (calls: LabelledCall[]) => calls.map(({ decision }) => decision);

  function safeDraft(terms: GrantTerms, wanted: LabelledCall[], unwanted: LabelledCall[]): GrantDraft[] {
    const grant = { origin, topOrigin, tool, terms };
    const figures = figuresOn([...wanted, ...unwanted], grantJudge(policy, grant, UNKNOWN_RATES));
    // A refusal that cannot be judged may be one that the grant would have let through.
    const isSafe = figures.trueNegatives === unwanted.length;
    return isSafe && figures.truePositives >= REPEATS ? [{ id, grant, figures }] : [];
  }

  const [wanted, unwanted] = [approvals.slice(-SEARCHED_LABELS), refusals.slice(-SEARCHED_LABELS)];
  const [best] = candidateTerms(decisions(wanted), decisions(refusals))
    .flatMap((terms) => safeDraft(terms, wanted, unwanted))
    .sort((a, b) => b.figures.truePositives - a.figures.truePositives);
  return best ? safeDraft(best.grant.terms, approvals, refusals) : [];
}

/** For each tool that keeps being approved, a grant that covers none of the calls that were turned down. */
export function draftGrants(policy: Policy, calls: LabelledCall[]): GrantDraft[] {
  return byTool(calls, ({ origin, top_origin }) => `${origin} ${top_origin}`).flatMap((group) =>
    draftGrant(policy, group),
  );
}
