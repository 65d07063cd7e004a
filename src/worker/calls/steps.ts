// Turns the assessments of a plan's calls into the plain data that the transition takes.

import { withFieldsMasked } from '../../analyzers/redact';
import { isJudged } from '../../analyzers/risk-analyzer';
import { isRiskier } from '../../analyzers/risk-order';
import type { AskingStep, Judgement, Step } from '../../calls/events';
import type { Decision } from '../../log/format/event';
import { riskReasonOf } from '../../policy/call-facts';
import { describeRule } from '../../policy/describe';
import type { PartFacts } from '../../policy/facts';
import { grantSubjects } from '../../policy/grant-subject';
import { warningsOf } from '../../policy/match';
import type { Json } from '../../protocol/json';
import { type ShownOperation, UNNAMED } from '../../protocol/operation';
import { MASK } from '../../protocol/preview';
import { isOpaque, type ToolDefinition } from '../../protocol/tool';
import type { Core } from '../core';
import { type Assessment, decisionOf } from './assess';
import { guardsResults } from './inspection';

/** `pinned`: the definition that was accepted last, where the tool has changed since. */
export type Assessed = Assessment & { ticket: string; via: Decision['via']; pinned?: ToolDefinition };

/** Calls with the same key are repeats. */
export function keyOf({ session, agents }: Core, { document: { tabId, place }, tool, input }: Assessment): string {
  const caller = place.agent ? (agents.named(place.agent)?.digest ?? '') : '';
  return session.keyOf([tabId, place.topOrigin, place.origin, tool.digest, input, caller]);
}

function withInputs(facts: Assessment['facts'], change: (input: Json) => Json | undefined): Assessment['facts'] {
  const changed = (input: Json | undefined) => (input === undefined ? undefined : change(input));
  const ofPart = (part: PartFacts) => ({ ...part, input: changed(part.input), given: changed(part.given) });
  return { ...ofPart(facts), operations: facts.operations?.map(ofPart) };
}

export function stepOf(core: Core, assessed: Assessed): Step {
  const { document, tool, input, ruling, facts, kept, ticket, via } = assessed;
  const { name } = tool.definition;
  return {
    ticket,
    tool: name,
    input,
    facts: withInputs(facts, () => undefined),
    readKey:
      ruling.risk === 'READ'
        ? core.session.keyOf([document.tabId, document.place.origin, name, kept.digest])
        : undefined,
    guardsResult: guardsResults(core, document.place, facts.operations || facts.aliases ? undefined : name),
    decision: { ...decisionOf(core, assessed, via), ticket },
    counters: ruling.counters,
    grantUse: assessed.grant,
  };
}

/** A card is sent whole, and a batch can repeat a default for each of thousands of items. */
const MOST_DEFAULTS = 100;

function shownOperations({ call, ruling }: Assessment): ShownOperation[] {
  const shown = new Map<string, ShownOperation>();
  for (const [at, { definition, dispatches, defaults }] of call.operations.entries()) {
    if (dispatches) continue;
    const { name, description } = definition;
    const risk = ruling.operationRisks[at] ?? 'UNKNOWN';
    const operation = { name, description: description || undefined, risk, defaults: defaults.slice(0, MOST_DEFAULTS) };
    const key = JSON.stringify([name, risk, operation.defaults.map(({ path }) => path)]);
    shown.set(key, { ...operation, times: (shown.get(key)?.times ?? 0) + 1 });
  }
  return [...shown.values()].sort((a, b) => Number(isRiskier(b.risk, a.risk)) - Number(isRiskier(a.risk, b.risk)));
}

/** The one tool or operation that makes the call ask, where that is for the analyzer's doubt and a class would end it. */
function unsureOf({ document, tool, facts, ruling }: Assessment): string | undefined {
  const { asksFor, matched } = ruling;
  const parts = [...(asksFor.tool ? [facts] : []), ...asksFor.operations.flatMap((at) => facts.operations?.[at] ?? [])];
  const [name, ...others] = new Set(parts.map((part) => part.tool));
  const isDoubt = ruling.risk === 'UNKNOWN' && parts.every(({ definitionRisk }) => definitionRisk === 'UNKNOWN');
  const isOwn = matched.some(({ verdict, cause, managed }) => verdict === 'ask' && cause === 'risk' && !managed);
  const canClass = others.length === 0 && name !== UNNAMED && !isOpaque(document.place.origin);
  return isDoubt && isOwn && canClass && isJudged(tool.risk) ? name : undefined;
}

export function askingStepOf(core: Core, assessed: Assessed): AskingStep {
  const { document, tool, input, call, facts, ruling, registered, secretFields } = assessed;
  const masked = (value: Json) => withFieldsMasked(value, secretFields, MASK);
  const [subject] = grantSubjects(facts, ruling);
  const [held = null] = subject.inputs;
  const asking = ruling.matched.filter(({ verdict }) => verdict === 'ask');
  return {
    ...stepOf(core, { ...assessed, action: 'ask', grant: undefined }),
    input: masked(input),
    facts: withInputs(facts, masked),
    // Its answer may hold what other tools give, when they are read again to see what it changed.
    guardsResult: guardsResults(core, document.place),
    id: crypto.randomUUID(),
    key: keyOf(core, assessed),
    definitionDigest: tool.digest,
    profile: (registered.get(subject.tool) ?? tool).profile,
    ruleId: ruling.ruleId,
    reasonCode: ruling.reasonCode,
    inputIsReason: ruling.inputIsReason,
    why: {
      definition: tool.definition,
      pinned: assessed.pinned,
      risk: ruling.risk,
      defaults: tool.definition.form ? [] : call.tool.defaults.slice(0, MOST_DEFAULTS),
      operations: shownOperations(assessed),
      dispatches: call.tool.dispatches,
      riskReason: riskReasonOf(assessed, ruling) ?? 'This risk was set in the rules.',
      unsure: unsureOf(assessed),
      reasons: asking.map(({ id, rule, managed, cause, indeterminate }) => ({
        ruleId: id,
        sentence: describeRule(rule),
        managed,
        byRisk: cause === 'risk',
        indeterminate,
      })),
      warnings: warningsOf(ruling).map(({ id, rule }) => ({
        ruleId: id,
        sentence: describeRule(rule),
        staged: rule.stage === 'warn',
      })),
      grantable: ruling.grantable || assessed.carried?.rest === 'grantable',
      trustable: assessed.carried?.untrusted ?? [],
      grantFor: {
        tool: subject.tool,
        operations: subject.operations,
        input: held === input ? undefined : masked(held),
      },
      grantMisses: assessed.grantMisses,
      needsPasskey: ruling.needsPasskey,
    },
  };
}

export function judgementOf(core: Core, plan: Assessed[]): Judgement {
  if (plan.some(({ action }) => action === 'refuse')) return { is: 'denied' };
  return plan.some(({ action }) => action === 'ask')
    ? { is: 'asking', steps: plan.map((assessed) => askingStepOf(core, assessed)) }
    : { is: 'allowed', steps: plan.map((assessed) => stepOf(core, assessed)) };
}
