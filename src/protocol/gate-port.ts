import type { Answer } from './answer';
import type { Json, Leaf } from './json';
import type { RoutingSwitch } from './panel-state';
import type { ToolDefinition } from './tool';

export const GATE_PORT = 'gate';

/**
 * Sent to a document outside any port, to make its gate connect: in any case, or only if it has tools to report.
 * `own_context` also tells a gate that came late of a `modelContext` that only the page's world has.
 */
export type Wake = 'connect' | 'report' | 'own_context';

/** The worker's reply to a call. A ticket is the gate's name for one input that it holds. */
export type Instruction =
  /** `inspect`: a rule may redact or withhold the result, so it must not go out before the worker has seen it. */
  | { do: 'run'; call: number; inspect: boolean; isRead: boolean }
  /** `hold`: the tickets to keep for an approval. `workingSet`: the tools to list from now on. */
  | { do: 'answer'; answer: Json; hold?: string[]; workingSet?: string[] }
  /** No step of the plan asks: put them through one by one. */
  | { do: 'each' };

/** The worker's reply to a result: nothing against it, `false` if it could not be stored, or what the agent gets in its place. */
export type Replacement = null | false | { answer: Answer } | { redacted: Json };

/** What the gate should offer to agents. */
export type Listing = {
  hidden: string[];
  routing: RoutingSwitch;
  /** Hatchway's own tools for a routed document. They come from the worker to keep the gate's script small. */
  routingTools: ToolDefinition[];
  outcomeWaits: boolean;
};

/** An agent's name, with the worker's own proof that it sent this document a call of that agent. */
export type Caller = { agent: string; proof: string };

export type Edit = { path: string; value: Leaf };

export type GateTask =
  /** A form's fields, or with `staged` the changes that the site's hook gives. */
  | { do: 'preview'; ticket: string; staged?: true }
  /** Gives a `FormCheck` of a held input's form, after filling it if `fill` is set. */
  | { do: 'form'; ticket: string; fill: boolean }
  /** Holds a copy of an input with these values, and gives its `HeldCall`. */
  | { do: 'correct'; ticket: string; edits: Edit[] }
  /** For a held input, or for a tool in general. */
  | { do: 'available'; ticket: string }
  | { do: 'probe'; name: string; input: string }
  /** Makes an agent's call, or plan, and gives its `Delivery`. `key` names it for a `cancel`. */
  | {
      do: 'call';
      key: string;
      caller: Caller;
      steps: { name: string; input: string }[];
      plan: boolean;
      dryRun: boolean;
    }
  | { do: 'cancel'; key: string }
  /** Repeats a read that the worker has decided on and logged. */
  | { do: 'read'; name: string; input: string }
  /** Runs a held input. `staged`: commit the site's staged copy. */
  | { do: 'execute'; ticket: string; call: number; staged: boolean }
  | { do: 'undo'; ticket: string; call: number }
  | { do: 'release'; ticket: string }
  /** The JSON-LD of the page, which is the result of a form that navigated to it. */
  | { do: 'landing' };

export type ToGate =
  /** `confirmed`: earlier results that the worker has dealt with, and whose reply is `null`. */
  | { type: 'reply'; id: number; value: unknown; confirmed?: number[] }
  | { type: 'listing'; listing: Listing }
  /** No rule could hide a tool of the change with this `id`, so the listing need not wait for their analysis. */
  | { type: 'nothing_to_hide'; id: number }
  /** The worker does not know the digest in the greeting. */
  | { type: 'catalog_wanted' }
  /** Without an `id`, no reply is wanted. */
  | { type: 'task'; id?: number; task: GateTask };
