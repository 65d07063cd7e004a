// What the log keeps of the tool's and the operations' facts. `review/logged-call.ts` reads it back.
import { redactText } from '../../analyzers/redact';
import type { CallFacts, PartFacts } from '../../policy/facts';
import type { Json } from '../../protocol/json';
import type { Decision, Kept, LoggedOperation } from './event';
import { keepScans } from './kept';

const MOST_WITH_INPUTS = 50;
const MOST_OPERATIONS = 200;
const MOST_ALIASES = 32;

type Members = Omit<LoggedOperation, 'name' | 'registered' | 'input' | 'risk' | 'receipts'>;

/** `kept` is the call's own input, and `keep` redacts and keeps a value in the same way. */
export function loggedParts(
  facts: Pick<CallFacts, keyof PartFacts | 'operations'>,
  kept: Kept,
  keep: (value: Json) => Kept,
): Members & Pick<Decision, 'operations'> {
  const { operations = [] } = facts;
  const isWhole = kept.value !== undefined;
  const hasInputs = isWhole && operations.length <= MOST_WITH_INPUTS;

  function membersOf(part: PartFacts, withInput: boolean): Members {
    const isCompleted = withInput && part.given !== undefined && part.input !== undefined;
    return {
      completed_input: isCompleted ? keep(part.input ?? null) : undefined,
      definition_risk: part.risk === part.definitionRisk ? undefined : part.definitionRisk,
      argument_risk: part.argumentRisk,
      dispatches: part.dispatches || undefined,
      // They are values of the input.
      aliases: isWhole ? part.aliases?.slice(0, MOST_ALIASES).map((alias) => redactText(alias)) : undefined,
    };
  }

  function operationOf(part: PartFacts): LoggedOperation {
    const given = part.given ?? part.input;
    const scans = part.scans.filter(({ covers, signals }) =>
      covers.includes('input.amount') ? hasInputs : signals.length > 0,
    );
    return {
      name: redactText(part.tool),
      registered: part.registered || undefined,
      input: hasInputs && given !== undefined ? keep(given) : undefined,
      risk: part.risk,
      ...membersOf(part, hasInputs),
      receipts: keepScans(scans, kept),
    };
  }

  const distinct = new Map(operations.map((part) => [`${part.tool} ${part.risk}`, part]));
  const listed = operations.length <= MOST_WITH_INPUTS ? operations : [...distinct.values()].slice(0, MOST_OPERATIONS);
  return { ...membersOf(facts, true), operations: listed.length > 0 ? listed.map(operationOf) : undefined };
}
