// The one answer to "is this tab guarded?". The badge, the panel and `hatchway doctor` only put it into words.

/**
 * `bypass`: it got past the wrapper. `before_install`: the page loaded without Hatchway. `late_api`: the site turned
 * WebMCP on too late for this load, and the next one is guarded. `reserved_name`: it poses as Hatchway's own.
 */
const TOOL_CAUSES = ['bypass', 'before_install', 'late_api', 'reserved_name'] as const;

/**
 * These name an API, whose tools cannot be counted. `unwrapped_api`: a `modelContext` of the page's own that could not
 * be taken over, or not in time. `unknown_api`: a way to offer tools that this version does not know.
 */
const API_CAUSES = ['unwrapped_api', 'unknown_api'] as const;
export type ApiCause = (typeof API_CAUSES)[number];

export const UNGUARDED_CAUSES = [...TOOL_CAUSES, ...API_CAUSES] as const;
export type UnguardedCause = (typeof UNGUARDED_CAUSES)[number];
export type Unguarded = { name: string; cause: UnguardedCause };

export const isApiCause = (cause: string): cause is ApiCause => API_CAUSES.some((known) => known === cause);

/**
 * Whether Hatchway is in a tab's top page. `present`: since the page's start. `late`: the page loaded without it.
 * `blocked`: an admin keeps extensions off the site. `shut_out`: the browser does, or the page is not secure.
 */
export type Presence = 'present' | 'late' | 'blocked' | 'shut_out' | 'unknown';

export type GuardFacts = {
  hasSiteAccess: boolean;
  /** A fault makes the worker refuse every call. */
  isRefusing: boolean;
  presence: Presence;
  isPaused: boolean;
  /** Of all the tab's frames. */
  unguarded: Unguarded[];
};

/** `mayRefuse`: all date from before this install. An earlier one may have guarded them, and then they refuse every call. */
type Exposed =
  { is: 'unguarded_tools'; count: number; mayRefuse: boolean } | { is: 'unguarded_api' | 'no_site_access' | 'blocked' };

export type GuardStatus = Exposed | { is: 'refusing' | 'paused' | 'needs_reload' | 'shut_out' | 'unknown' | 'guarded' };

/** The gravest thing that is true. A tab is `guarded` only when every fact is known to be well. */
export function guardStatus({ hasSiteAccess, isRefusing, presence, isPaused, unguarded }: GuardFacts): GuardStatus {
  const count = unguarded.filter(({ cause }) => !isApiCause(cause)).length;
  const mayRefuse = unguarded.every(({ cause }) => cause === 'before_install');
  if (count) return { is: 'unguarded_tools', count, mayRefuse };
  if (unguarded.length) return { is: 'unguarded_api' };
  // Even where the top page has a gate: a frame, or the next page, may have none.
  if (!hasSiteAccess) return { is: 'no_site_access' };
  if (presence === 'blocked') return { is: 'blocked' };
  if (isRefusing) return { is: 'refusing' };
  if (isPaused) return { is: 'paused' };
  if (presence === 'late') return { is: 'needs_reload' };
  return { is: presence === 'present' ? 'guarded' : presence };
}

/** Whether a tool may run in the tab unseen. A page that merely loaded early is watched, and says so once one may. */
export function isExposed(status: GuardStatus): status is Exposed {
  const { is } = status;
  return is === 'unguarded_tools' || is === 'unguarded_api' || is === 'no_site_access' || is === 'blocked';
}

/** A member of `document` in the extension's isolated world, where no page can see it. True once the page script has come. */
export const GATE_MARK = 'hatchwayGate';
