import type { Json } from '../protocol/json';
import type { CallFacts, PartFacts } from './facts';
import type { Ruling } from './ruling';

/** What a grant must be for to answer a call. */
export type GrantSubject = {
  tool: string;
  /** Those that the tool is to run. */
  operations: string[];
  /** What the terms are held against, with defaults. An input that is not known is `null`. */
  inputs: Json[];
  /** A batch takes one for each operation that asks. */
  uses: number;
};

/**
 * The subjects of a call, of which a grant needs to be for one. A new grant is for the first: the operation itself, if
 * it alone asks and the page has registered it, and otherwise the tool that was called, with those operations only.
 */
export function grantSubjects(
  facts: Pick<CallFacts, keyof PartFacts | 'operations'>,
  { asksFor }: Pick<Ruling, 'asksFor'>,
): [GrantSubject, ...GrantSubject[]] {
  const asked = asksFor.operations.flatMap((at) => facts.operations?.[at] ?? []);
  const operations = [...new Set(asked.map(({ tool }) => tool))].sort();
  const uses = Math.max(1, asked.filter(({ dispatches }) => !dispatches).length);
  const called = { tool: facts.tool, operations, inputs: [facts.input ?? null], uses };
  const [first] = asked;
  if (asksFor.tool || !first?.registered || operations.length > 1) return [called];
  return [{ tool: first.tool, operations: [], inputs: asked.map(({ input }) => input ?? null), uses }, called];
}
