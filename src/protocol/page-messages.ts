import type { Returned } from './report';
import type { SiteHooks } from './tool';

/** What the page script wants an `answer` to. */
export type PageQuestion =
  /** A call that arrived through a polyfill or a library's own transport. */
  | { type: 'call'; name: string; input: string }
  /** The site calls a method of the options of its `execute`. */
  | { type: 'method'; method: number; args: unknown[] };

/** `own` marks an answer of Hatchway's, as against the site's value. */
export type Reply = Returned & { own?: true };

/** In the options of an `execute`, the member of an object that stands for a method. Its value is the method's number. */
export const METHOD = 'hatchway:method';

/** Between the page script and the gate. No message names an origin: the page is never asked who it is. */
export type FromPage =
  /** The page has WebMCP, native or from a polyfill. `late`: a script may have used it before the wrapper. */
  | { type: 'api'; late: boolean }
  /** `json` is the text of a `ToolDefinition`. */
  | { type: 'register'; tool: number; json: string; aborted: boolean }
  | { type: 'unregister'; tool: number }
  /** The site has attached hooks to a name, or taken them off. */
  | { type: 'hooks'; name: string; hooks?: SiteHooks }
  | (PageQuestion & { id: number })
  | { type: 'cancel'; id: number }
  /** All the names that a polyfill lists. */
  | { type: 'listed'; names: string[] }
  /** The page's own `modelContext` could not be wrapped, or it has other ways to offer tools, named by their paths. */
  | { type: 'apis'; isUnwrapped: boolean; unknown: string[] }
  /** A tool form has appeared in a shadow root that the gate may not know of. */
  | { type: 'shadow_form' }
  | { type: 'done'; id: number; returned: Returned };

/** The gate's request, to which the page answers `done`. A staged copy goes by the `id` of its `stage`. */
export type PageTask =
  /** Its options are those of the page's own `call` with that id, or else the browser's, as JSON text. */
  | { do: 'execute'; tool: number; input: string; call?: number; options?: string }
  /** A hook of the tool's own `hatchway` member, or else one that was attached to its name. A form has no number. */
  | { do: 'available' | 'stage'; tool?: number; name: string; input: string }
  | { do: 'commit' | 'undo'; stage: number }
  /** Register a tool with the polyfill or library, so that its agents can reach the gate. */
  | { do: 'list'; json: string; own: boolean }
  /** A form that the gate filled is being submitted, in the event with this time stamp. */
  | { do: 'submit'; timeStamp: number };

export type FormMessage =
  /** The gate watches for forms from now on. With `name`, it has taken one over. */
  | { type: 'forms'; name?: string }
  /** The dispatch of the `submit` event is over. */
  | { type: 'submitted'; id: number; prevented: boolean }
  /** A call that was let through to a form has failed, or without `error` has started a navigation. */
  | { type: 'form_ended'; name: string; input: string; error?: { name: string; message: string } };

export type ToPage =
  | { type: 'task'; id: number; task: PageTask }
  /** Aborts the signal of a task: cancels a call, or (`now`) withdraws a listed tool so that its name is free. */
  | { type: 'abort'; id: number; now?: true }
  /** Ends a staged copy, and discards it if it was not committed. */
  | { type: 'drop'; stage: number }
  | FormMessage
  | { type: 'activity'; event: 'toolactivated' | 'toolcancel'; name: string }
  /** Look for APIs that are not wrapped, and answer `apis` if they have changed. */
  | { type: 'search' }
  | { type: 'registered'; tool: number; error?: { name: string; message: string } }
  | { type: 'answer'; id: number; returned: Reply };

/** An event on `window` that makes the page script look for the API again. It carries and grants nothing. */
export const LOOK_EVENT = 'hatchway:look';

/** `form.submit()` fires no event, so the page script fires this one at the form first. Cancelling it stops the submit. */
export const DIRECT_SUBMIT_EVENT = 'hatchway:submit';
/**
 * Fired at a form or its button, this has the page script submit it. A `javascript:` action runs only from the page's
 * own world: in the gate's, the extension's content security policy blocks it.
 */
export const REQUEST_SUBMIT_EVENT = 'hatchway:request-submit';

/**
 * The namespace that holds the description of a form that is not listed. The browser ignores it, while `getAttribute`
 * and its kin, which go by the name alone, still find it. So a framework that hydrates sees what its server wrote.
 */
export const FORM_ASIDE = 'hatchway';
