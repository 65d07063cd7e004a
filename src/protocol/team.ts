// What an admin has set beside the ruleset.
import type { Collector, Labels } from './forwarding';

export type Locks = {
  /** No event is removed before it is this many days old. */
  leastDays?: number;
  /** The person can neither erase a site nor keep less. */
  isLogLocked: boolean;
  isPasskeyRequired: boolean;
};

export type Team = Locks & {
  /** It may hold a credential, so it is never logged or shown whole. */
  collector?: Collector;
  labels: Labels;
  /** Names the first invalid key, and the cause. While it is set, every call is denied. */
  error?: string;
};

export const NO_TEAM: Team = { labels: {}, isLogLocked: false, isPasskeyRequired: false };
