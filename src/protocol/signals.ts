import type { Risk } from './tool';

export const SIGNAL_TYPES = [
  'input.secret',
  'input.card_number',
  'input.iban',
  'input.foreign_url',
  'input.amount',
  'input.schema_violation',
  'input.carried_data',
  'definition.hidden_characters',
  'definition.instructs_agent',
  'definition.secret',
  'definition.changed',
  'result.hidden_characters',
  'result.instructs_agent',
  'result.secret',
  'tab.flagged_result',
] as const;
export type SignalType = (typeof SIGNAL_TYPES)[number];

/** The `kind` of an `input.amount` in a field of money that cannot be read whole. It has no `amount`. */
export const UNREADABLE = 'unreadable';

/** One finding. It goes into the log, so it says where a text was found and never quotes it. */
export type Signal = {
  type: SignalType;
  /** From 0 to 1. */
  confidence: number;
  /** A word from the analyzer's own closed set, such as `aws_access_key` or `required`. */
  kind?: string;
  /** JSON Pointer into what the analyzer read. */
  path?: string;
  /** Start and end within the string at `path`. */
  span?: [number, number];
  /** The number of an `input.amount`. */
  amount?: number;
  /** The other origin of an `input.carried_data` or `input.foreign_url`. For the person, never for the agent. */
  source?: string;
};

/** Proof that an analyzer ran. A type in `covers` with no signal is known to be absent; any other is unknown. */
export type Scan = {
  analyzer: string;
  version: number;
  /** Of what it read, taken after redaction. */
  digest: string;
  covers: SignalType[];
  signals: Signal[];
};

export type RiskScan = {
  analyzer: string;
  version: number;
  digest: string;
  risk: Risk;
  confidence: number;
  /** One sentence, for the person. */
  reason: string;
};
