import type { SavedFingerprints } from '../analyzers/carried/store';
import type { RecentRead } from '../analyzers/stakes/basis';
import type { Grant } from '../policy/grant';
import type { Card } from '../protocol/card';
import type { Trust } from '../protocol/grant';
import { type Call, isCorrected, type Page, type Request } from './call';
import type { Hold } from './holds';

/** A result that the agent has read and that may have misled it. It stays until the person approves a call despite it. */
export type Flag = NonNullable<Card['flaggedBy']>;

export type Tab = {
  /** The gravest first. */
  flags: Flag[];
  /** The tools called last, newest first. */
  recent: string[];
  /** It has a badge of its own, which a later worker must take down. */
  hasBadge?: boolean;
};

export type TabRead = RecentRead & { seq: number; tabId: number; origin: string };

/** When the calls that a rule on calls per period counts were made, oldest first. */
export type Tally = { periodMs: number; times: number[] };

/** What a gate has told this worker of its document. `tools` is absent until the worker has them all. */
export type Connected = {
  /** A gate that connects again has another one. */
  connection: string;
  page: Page;
  tools?: ReadonlyMap<string, { digest: string }>;
};

/** What outlives a worker, but not the browser session. */
export type SessionTables = {
  calls: ReadonlyMap<number, Call>;
  tabs: ReadonlyMap<number, Tab>;
  /** By `readKey`. Cards are based on them. */
  reads: ReadonlyMap<string, TabRead>;
  /** Of the tabs of waiting requests, by their seq. They are apart from the records, which are written at every change. */
  pictures: ReadonlyMap<number, string>;
  /** By tab and site. */
  holds: ReadonlyMap<string, Hold>;
  /** What became of a call when it last asked, by its `key`. */
  earlier: ReadonlyMap<string, { seq: number; came: NonNullable<Card['earlier']> }>;
  /** What the analyzer of carried data has noted, in batches that are numbered in order. */
  fingerprints: ReadonlyMap<number, SavedFingerprints>;
};

/** All that outlives a worker and can bear on a call, apart from rules, pins and settings. */
export type Snapshot = SessionTables & {
  grants: ReadonlyMap<string, Grant>;
  trusts: ReadonlyMap<string, Trust>;
  tallies: ReadonlyMap<string, Tally>;
  /** What the clock last said while anything had a time limit. */
  lastSeen: number;
  /** Names the rules and switches by which every gate was last told what to list. */
  listedUnder: string;
};

export type State = Snapshot & {
  /** By document id. */
  documents: ReadonlyMap<string, Connected>;
  /** The task that each request was last given, by its seq. A new worker has given none, and so gives each again. */
  given: ReadonlyMap<number, string>;
};

export function requestsIn({ calls }: Pick<State, 'calls'>): Request[] {
  return [...calls.values()].filter((call) => call.kind === 'request');
}

/** The request with this id, or the steps of the plan with it. A corrected call stands in for the agent's own. */
export function requestsOf(state: State, id: string): Request[] {
  return requestsIn(state)
    .filter((request) => [request.id, request.plan?.id, request.correction?.of].includes(id) && !isCorrected(request))
    .sort((a, b) => (a.plan?.step ?? 0) - (b.plan?.step ?? 0));
}

/** Oldest first. */
export function readsIn({ reads }: State, { tabId, place }: Pick<Page, 'tabId' | 'place'>): TabRead[] {
  return [...reads.values()]
    .filter((read) => read.tabId === tabId && read.origin === place.origin)
    .sort((a, b) => a.seq - b.seq);
}

export const confidenceOf = ({ signal }: Flag) => signal?.confidence ?? 1;

export function callsSince({ tallies }: State, key: string, since: number): number {
  const times = tallies.get(key)?.times ?? [];
  return times.length - 1 - times.findLastIndex((time) => time <= since);
}
