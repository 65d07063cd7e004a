import type { Json } from '../protocol/json';
import type { Receipt } from '../protocol/signals';
import type { Place, Risk } from '../protocol/tool';

export type ToolFacts = {
  place: Place;
  tool: string;
  /** The analyzer's finding, before anybody's class. */
  risk: Risk;
  receipts: Receipt[];
};

export type CallFacts = ToolFacts & {
  /** The analyzer's finding for the definition alone. Where `risk` differs, the arguments raised it. */
  definitionRisk: Risk;
  /** `undefined` where the input is not known, which makes every comparison indeterminate. */
  input: Json | undefined;
  /** How often that counter was bumped in the period, not counting this call. */
  recentCalls: (counterKey: string, periodMs: number) => number;
};

export type ResultFacts = ToolFacts & Pick<CallFacts, 'definitionRisk'>;
