import type { Json } from '../protocol/json';
import type { Scan } from '../protocol/signals';
import type { Place, Risk } from '../protocol/tool';

export type ToolFacts = {
  place: Place;
  tool: string;
  /** The analyzer's finding, before anybody's class. */
  risk: Risk;
  scans: Scan[];
};

/** What is known of the tool that is called, and likewise of each operation that the call names. */
export type PartFacts = Omit<ToolFacts, 'place'> & {
  /** The analyzer's finding for the definition alone. Where `risk` differs, the arguments raised it. */
  definitionRisk: Risk;
  /** What the arguments alone make of it. No class lowers that. */
  argumentRisk?: Risk;
  /** It only runs the operations that it names, so the risk of its definition does not count. */
  dispatches?: boolean;
  /** It is an operation that the page also offers as a tool. */
  registered?: boolean;
  /** Other names under which a rule that names tools covers it. */
  aliases?: string[];
  /** With its defaults. `undefined` where the input is not known, which makes every comparison indeterminate. */
  input: Json | undefined;
  /** As the agent gave it, where that differs. */
  given?: Json;
};

export type CallFacts = PartFacts & {
  place: Place;
  /** An operation's `scans` are those that it adds to the call's, and give its own amounts. */
  operations?: PartFacts[];
  /** How often that counter was bumped in the period, not counting this call. */
  recentCalls: (counterKey: string, periodMs: number) => number;
  /** The call is being judged a second time, so `recentCalls` does count it. */
  isCounted?: boolean;
};

export type ResultFacts = Omit<CallFacts, 'input' | 'recentCalls'>;
