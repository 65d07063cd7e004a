import type { EventOf } from '../log/format/event';
import { amountOf } from '../policy/grant';
import { type GrantSubject, grantSubjects } from '../policy/grant-subject';
import type { Policy } from '../policy/policy';
import { digestOfText } from '../protocol/digest';
import { type GrantTerms, grantTermsSchema } from '../protocol/grant';
import type { Json } from '../protocol/json';
import type { Signal } from '../protocol/signals';
import { commonest, signalsOf, typedArguments } from './evidence';
import { type Figures, figuresOn } from './figures';
import { type GrantCandidate, grantJudge } from './grant-judge';
import { rulingOn } from './judge';
import { groupedBy, type LabelledCall, SEARCHED_LABELS } from './labels';
import { factsOf } from './logged-call';
import { UNKNOWN_RATES } from './rates';
import { REPEATS } from './rollout';

const WEEK_MINUTES = 7 * 24 * 60;
const MOST_VALUES = 8;

export type GrantDraft = { id: string; grant: GrantCandidate; figures: Figures };

/** What a grant that came with this call's approval would have been for. */
function subjectOf(policy: Policy, decision: EventOf<'decision'>): GrantSubject {
  return grantSubjects(
    factsOf(decision, () => 0),
    rulingOn(policy, decision, UNKNOWN_RATES),
  )[0];
}

/** The input that a grant's terms are held against, with the amounts that were found in it. */
type Held = { input: Json; amounts: Signal[] };

function heldIn(policy: Policy, { decision }: LabelledCall): Held {
  const { tool, inputs } = subjectOf(policy, decision);
  const part = tool === decision.tool ? decision : decision.operations?.find(({ name }) => name === tool);
  return { input: inputs[0] ?? null, amounts: part ? signalsOf(part, 'input.amount') : [] };
}

/** A sum that is only mentioned within a text has a span, and is no argument that a grant could cap. */
function amountPath(approved: Held[]): string | undefined {
  const fields = approved.flatMap(({ amounts }) => amounts).filter(({ span }) => !span);
  return commonest(
    fields.flatMap(({ path }) => path ?? []),
    1,
  )[0];
}

/** As a grant reads them. One that it cannot read is left out. */
function amountsAt(path: string, calls: Held[]): number[] {
  return calls.map(({ input }) => amountOf({ amount: { path } }, input) ?? 0).filter((amount) => amount > 0);
}

/**
 * Where money is involved, every candidate has a ceiling: the most that was approved, or the most below what was
 * turned down. Approving small sums is no consent to large ones.
 */
function ceilings(approved: Held[], refused: Held[]): GrantTerms[] {
  const path = amountPath(approved);
  if (path === undefined) return [{}];
  const amounts = amountsAt(path, approved);
  const leastRefused = Math.min(...amountsAt(path, refused));
  return [amounts, amounts.filter((amount) => amount < leastRefused)]
    .filter((list) => list.length > 0)
    .map((list) => ({ amount: { path, each: Math.max(...list) } }));
}

function candidateTerms(approved: Held[], refused: Held[]): GrantTerms[] {
  const values = approved.flatMap(({ input }) => [...typedArguments(input)]);
  const pins = commonest(values, REPEATS)
    .slice(0, MOST_VALUES)
    .map(([path, value]) => ({ values: [{ path, value }] }));
  const limits = ceilings(approved, refused);
  return [{}, ...pins]
    .flatMap((pin) => limits.map((ceiling) => ({ minutes: WEEK_MINUTES, ...pin, ...ceiling })))
    .filter((terms) => grantTermsSchema.safeParse(terms).success);
}

function keyOf(policy: Policy, decision: EventOf<'decision'>): string {
  const { tool, operations } = subjectOf(policy, decision);
  return [decision.origin, decision.top_origin, tool, ...operations].join(' ');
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
  const { origin, top_origin: topOrigin } = newest;
  const { tool, operations } = subjectOf(policy, newest);
  const id = `grant-${digestOfText(keyOf(policy, newest)).slice(0, 12)}`;
  const held = (calls: LabelledCall[]) => calls.map((call) => heldIn(policy, call));

  function safeDraft(terms: GrantTerms, wanted: LabelledCall[], unwanted: LabelledCall[]): GrantDraft[] {
    const grant = { origin, topOrigin, tool, ...(operations.length > 0 && { operations }), terms };
    const figures = figuresOn([...wanted, ...unwanted], grantJudge(policy, grant, UNKNOWN_RATES));
    // A refusal that cannot be judged may be one that the grant would have let through.
    const isSafe = figures.trueNegatives === unwanted.length;
    return isSafe && figures.truePositives >= REPEATS ? [{ id, grant, figures }] : [];
  }

  const [wanted, unwanted] = [approvals.slice(-SEARCHED_LABELS), refusals.slice(-SEARCHED_LABELS)];
  const [best] = candidateTerms(held(wanted), held(refusals))
    .flatMap((terms) => safeDraft(terms, wanted, unwanted))
    .sort((a, b) => b.figures.truePositives - a.figures.truePositives);
  return best ? safeDraft(best.grant.terms, approvals, refusals) : [];
}

/** For each tool that keeps being approved, a grant that covers none of the calls that were turned down. */
export function draftGrants(policy: Policy, calls: LabelledCall[]): GrantDraft[] {
  return groupedBy(calls, (decision) => keyOf(policy, decision)).flatMap((group) => draftGrant(policy, group));
}
