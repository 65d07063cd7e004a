import type { Returned } from './report';

/** Between the page script and the gate. No message names an origin: the page is never asked who it is. */
export type FromPage =
  /** The page has WebMCP, native or from a polyfill. `late`: a script may have used it before the wrapper. */
  | { type: 'api'; late: boolean }
  /** `json` is the text of a `ToolDefinition`. */
  | { type: 'register'; tool: number; json: string; aborted: boolean }
  | { type: 'unregister'; tool: number }
  /** A call that arrived through a polyfill or a library's own transport. */
  | { type: 'call'; id: number; name: string; input: string }
  | { type: 'cancel'; id: number }
  /** All the names that a polyfill lists. `late`: they were there before the wrapper. */
  | { type: 'listed'; names: string[]; late: boolean }
  | { type: 'done'; id: number; returned: Returned };

/** The gate's request, to which the page answers `done`. A staged copy goes by the `id` of its `stage`. */
export type PageTask =
  | { do: 'execute' | 'available' | 'stage'; tool: number; input: string }
  | { do: 'commit' | 'undo'; stage: number }
  /** Register a tool with the polyfill or library, so that its agents can reach the gate. */
  | { do: 'list'; json: string; own: boolean }
  /** A form that the gate filled is being submitted, in the event with this time stamp. */
  | { do: 'submit'; timeStamp: number };

export type ToPage =
  | { type: 'task'; id: number; task: PageTask }
  /** Aborts the signal of a task: cancels a call, or (`now`) withdraws a listed tool so that its name is free. */
  | { type: 'abort'; id: number; now?: true }
  /** Ends a staged copy, and discards it if it was not committed. */
  | { type: 'drop'; stage: number }
  /** The dispatch of the `submit` event is over. */
  | { type: 'submitted'; id: number; prevented: boolean }
  | { type: 'activity'; event: 'toolactivated' | 'toolcancel'; name: string }
  | { type: 'registered'; tool: number; error?: { name: string; message: string } }
  | { type: 'answer'; id: number; returned: Returned };

/** An event on `window` that makes the page script look for the API again. It carries and grants nothing. */
export const LOOK_EVENT = 'hatchway:look';
