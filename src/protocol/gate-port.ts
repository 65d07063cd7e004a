import type { Answer } from './answer';
import type { Json } from './json';
import type { RoutingSwitch } from './panel-state';
import type { ToolDefinition } from './tool';

export const GATE_PORT = 'gate';

/** Sent to a document outside any port, to make its gate connect: in any case, or only if it has tools to report. */
export type Wake = 'connect' | 'report';

/** The worker's reply to a call. A ticket is the gate's name for one input that it holds. */
export type Instruction =
  /** `inspect`: a rule may redact or withhold the result, so it must not go out before the worker has seen it. */
  | { do: 'run'; call: number; inspect: boolean }
  /** `hold`: the tickets to keep for an approval. `workingSet`: the tools to list from now on. */
  | { do: 'answer'; answer: Json; hold?: string[]; workingSet?: string[] }
  /** No step of the plan asks: put them through one by one. */
  | { do: 'each' };

/** The worker's reply to a result: nothing against it, `false` if it could not be checked, or what the agent gets in its place. */
export type Replacement = null | false | { answer: Answer } | { redacted: Json };

/** What the gate should offer to agents. */
export type Listing = {
  hidden: string[];
  routing: RoutingSwitch;
  /** Hatchway's own tools for a routed document. They come from the worker to keep the gate's script small. */
  routingTools: ToolDefinition[];
  outcomeWaits: boolean;
};

export type GateTask =
  | { do: 'preview'; ticket: string }
  /** For a held input, or for a tool in general. */
  | { do: 'available'; ticket: string }
  | { do: 'probe'; name: string; input: string }
  /** Replies once the worker has the whole catalog. */
  | { do: 'sync' }
  /** Repeats a read that the worker has decided on and logged. */
  | { do: 'read'; name: string; input: string }
  /** Runs a held input. Sent twice, it still runs once. `staged`: commit the site's staged copy. */
  | { do: 'execute'; ticket: string; call: number; staged: boolean }
  | { do: 'undo'; ticket: string }
  | { do: 'release'; ticket: string }
  /** The JSON-LD of the page, which is the result of a form that navigated to it. */
  | { do: 'landing' };

export type ToGate =
  /** `confirmed`: earlier results that the worker has dealt with, and whose reply is `null`. */
  | { type: 'reply'; id: number; value: unknown; confirmed?: number[] }
  | { type: 'listing'; listing: Listing }
  | { type: 'task'; id: number; task: GateTask };
