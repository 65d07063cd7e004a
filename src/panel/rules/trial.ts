// The analyzers are large, so the tester imports this module only when it is used.
import { inspectDefinition } from '../../analyzers/definition';
import { inspectInput } from '../../analyzers/input';
import { assessCall, assessDefinition } from '../../analyzers/risk';
import { schemaChecker } from '../../analyzers/schema';
import type { CallFacts } from '../../policy/facts';
import type { Json } from '../../protocol/json';
import type { Receipt, SignalType } from '../../protocol/signals';
import type { Place, Risk, ToolDefinition } from '../../protocol/tool';

export type Trial = {
  place: Place;
  definition: ToolDefinition;
  input: Json;
  /** In place of the analyzer's finding for the definition. */
  risk?: Risk;
  /** What only a live session could find, and the person asks to suppose. */
  supposed: SignalType[];
  earlierCalls: number;
  riskOf: (tool: string) => Risk | undefined;
};

const OF_A_SESSION: SignalType[] = ['input.carried_data', 'definition.changed', 'tab.flagged_result'];

/** The facts that the worker would find for this call, by the same analyzers. */
export function trialFacts(trial: Trial): { facts: CallFacts; riskReason?: string } {
  const { place, definition, input } = trial;
  const analyzed = assessDefinition(definition, '');
  const base = { ...analyzed, risk: trial.risk ?? analyzed.risk };
  const { risk, reason } = assessCall(definition, base, input, trial.riskOf);
  const signals = trial.supposed.map((type) => ({ type, confidence: 1 }));
  const session: Receipt = { analyzer: 'tester', version: 1, digest: '', covers: OF_A_SESSION, signals };
  const receipts = [
    inspectDefinition(definition, ''),
    inspectInput(input, place.origin, ''),
    schemaChecker(definition.inputSchema)(input, ''),
    session,
  ];
  const recentCalls = () => trial.earlierCalls;
  return {
    facts: { place, tool: definition.name, risk, definitionRisk: base.risk, receipts, input, recentCalls },
    riskReason: risk === trial.risk ? undefined : reason,
  };
}
