import { inspectResult, redactResult } from '../../analyzers/result';
import type { OutcomeDetails } from '../../calls/call';
import type { Exposure } from '../../calls/events';
import { evaluateResult } from '../../policy/evaluate-result';
import type { ResultFacts } from '../../policy/facts';
import { isResultRule } from '../../policy/rule';
import { isDeeperThan, type Json, parseJson } from '../../protocol/json';
import type { Returned } from '../../protocol/report';
import { siteOf } from '../../protocol/site';
import type { Place } from '../../protocol/tool';
import type { Core } from '../core';
import { isPaused, keptOf, scanOf } from './assess';

/** Past this, JSON cannot be written out again without overflowing the stack, so it is kept as its text. */
const DEEPEST_RESULT = 500;

export function resultOf(returned: Returned): Json {
  if (returned.kind === 'threw') return returned.message;
  if (returned.kind === 'undefined') return null;
  const value = returned.kind === 'json' ? parseJson(returned.text) : undefined;
  return value === undefined || isDeeperThan(value, DEEPEST_RESULT) ? returned.text : value;
}

/** Whether a rule could redact or withhold a result there: of one tool, or of any. */
export function guardsResults(core: Core, place: Place, tool?: string): boolean {
  const policy = core.rulebook.policy();
  const rules = tool === undefined ? policy.rulesAt(place) : policy.standingOf(place, tool).rules;
  return !isPaused(core, { place }) && rules.some(({ rule }) => isResultRule(rule));
}

export type Inspection = {
  /** What the agent may have of the result. */
  result: Json;
  withheldBy?: { id: string; remedy?: string };
  details: OutcomeDetails;
  exposure: Exposure;
};

/**
 * Analyzes a result, applies the rules to it, and notes what the agent will have read. `enforced` is false where the
 * gate has delivered it already, because no rule stood against that when the call was allowed.
 */
export function inspect(
  core: Core,
  call: number,
  facts: ResultFacts,
  value: Json,
  { input, enforced }: { input?: Json; enforced?: boolean },
): Inspection {
  const kept = keptOf(core, value, 'result');
  const scans = scanOf(() => inspectResult(value, kept.digest));
  const ruling = enforced
    ? evaluateResult(core.rulebook.policy(), { ...facts, scans: [...facts.scans, ...scans] })
    : undefined;
  const details = {
    result: kept,
    receipts: scans,
    matched: ruling?.matched.length ? ruling.matched.map(({ id }) => id) : undefined,
  };
  if (ruling?.delivery === 'withhold') {
    const [match] = ruling.matched;
    return {
      result: null,
      withheldBy: { id: match?.id ?? '', remedy: match?.rule.remedy },
      details: { ...details, delivery: 'withheld' },
      exposure: {},
    };
  }
  const redacted = ruling?.delivery === 'redact';
  const result = redacted ? redactResult(value, ruling.toRedact) : value;
  const left = scans
    .flatMap(({ signals }) => signals)
    .filter(({ type }) => !(redacted && ruling.toRedact.some((gone) => gone.type === type)));
  const [gravest] = left.sort((a, b) => b.confidence - a.confidence);
  const { origin } = facts.place;
  const exposure = {
    flag: gravest || !scans.length ? { call, tool: facts.tool, signal: gravest } : undefined,
    fingerprints: core.carried.remember(siteOf(origin), origin, result, Date.now(), input),
  };
  return { result, details: redacted ? { ...details, delivery: 'redacted' } : details, exposure };
}
