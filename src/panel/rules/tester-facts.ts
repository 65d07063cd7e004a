// The analyzers are large, so the tester imports this module only when it is used.

import { inspectDefinition } from '../../analyzers/definition';
import { inspectInput } from '../../analyzers/input';
import { assessCall, assessDefinition } from '../../analyzers/risk';
import { schemaChecker } from '../../analyzers/schema';
import type { CallFacts } from '../../policy/facts';
import type { Json } from '../../protocol/json';
import type { Receipt, SignalType } from '../../protocol/signals';
import type { Place, Risk, ToolDefinition } from '../../protocol/tool';
import { SUPPOSABLE } from './tester-form';

export type TestCall = {
  place: Place;
  definition: ToolDefinition;
  input: Json;
  /** In place of the analyzer's finding for the definition. */
  risk?: Risk;
  supposed: SignalType[];
  earlierCalls: number;
  riskOf: (tool: string) => Risk | undefined;
};

/** The facts that the worker would find for this call, by the same analyzers. */
export function factsOf(call: TestCall): { facts: CallFacts; riskReason?: string } {
  const { place, definition, input } = call;
  const analyzed = assessDefinition(definition, '');
  const base = { ...analyzed, risk: call.risk ?? analyzed.risk };
  const { risk, reason } = assessCall(definition, base, input, call.riskOf);
  const signals = call.supposed.map((type) => ({ type, confidence: 1 }));
  const session: Receipt = { analyzer: 'tester', version: 1, digest: '', covers: SUPPOSABLE, signals };
  const receipts = [
    inspectDefinition(definition, ''),
    inspectInput(input, place.origin, ''),
    schemaChecker(definition.inputSchema)(input, ''),
    session,
  ];
  const recentCalls = () => call.earlierCalls;
  return {
    facts: { place, tool: definition.name, risk, definitionRisk: base.risk, receipts, input, recentCalls },
    riskReason: risk === call.risk ? undefined : reason,
  };
}
