// Types for site authors. Hatchway has no code for a site to load: use `import type`, or add "hatchway" to `types`.

type MaybePromise<T> = T | Promise<T>;

/** Why a tool cannot run now, and a call that would help. */
export interface Unavailable {
  reason?: string;
  repair?: { name: string; input?: Record<string, unknown> };
}

/** A call that was tried on a copy. */
export interface Staged {
  changes: readonly { field: string; before?: unknown; after?: unknown }[];
  /** Runs in place of `execute`, or of a form's submit, and gives the result. */
  commit(): unknown;
  /** Called for each copy that is not committed. */
  discard?(): unknown;
  undo?(): unknown;
}

/** What a site can tell Hatchway about one tool. A hook may name the type of its input. */
export interface Hooks<Input extends object = Record<string, unknown>> {
  /** Groups the tool on a page that has too many to list. */
  domain?: string;
  /** Further words that find it. */
  keywords?: readonly string[];
  /** Asked with the agent's input, and with `{}` when a search finds the tool. */
  available?(input: Partial<Input>): MaybePromise<boolean | Unavailable>;
  /** Tries a call that asks on a copy, so that its card can show the changes. */
  stage?(input: Input): MaybePromise<Staged>;
}

// biome-ignore lint/suspicious/noExplicitAny: `webmcp-types` gives an added member no way to learn the input's type.
type AnyHooks = Hooks<any>;

/** The `detail` of a `hatchway:hooks` event on `window`. `null` takes a tool's hooks off. */
export type HooksByTool = Record<string, AnyHooks | null>;

declare global {
  namespace WebMCP {
    interface ModelContextTool {
      hatchway?: AnyHooks;
    }
  }

  interface WindowEventMap {
    'hatchway:hooks': CustomEvent<HooksByTool>;
  }
}
