import type { Answer } from '../protocol/answer';
import type { Assertion } from '../protocol/assertion';
import type { Card, Ending } from '../protocol/card';
import { digestOf } from '../protocol/digest';
import type { GrantTerms } from '../protocol/grant';
import type { Json } from '../protocol/json';
import { TIMES } from '../protocol/limits';
import type { Preview } from '../protocol/preview';
import { reportsFailure } from '../protocol/report';
import type { Receipt } from '../protocol/signals';
import type { Risk } from '../protocol/tool';

/** What the worker keeps of a request besides its card. */
type Internals = {
  /** A keyed digest of tab, origins, definition and input: calls with the same key are repeats. */
  key: string;
  site: string;
  documentId: string;
  frameId: number;
  /** The gate's name for the input that it holds. */
  ticket: string;
  definitionDigest: string;
  /** What the rules are evaluated on again at approval. */
  facts: { risk: Risk; definitionRisk: Risk; receipts: Receipt[] };
  ruleId: string;
  reasonCode: string;
  inputIsReason: boolean;
  /** A rule may redact or withhold results of this site. */
  guardsResults: boolean;
  /** Requests that must have succeeded before this one runs. */
  after: string[];
  /** Not shown yet, because the site is still being asked whether the tool is available. */
  quiet?: true;
  /** The `seq` of its approval, which is its place in the tab's queue. */
  turn?: number;
  /** What the person granted along with the approval. It takes effect only if the call starts. */
  grant?: { terms: GrantTerms; assertion?: Assertion };
  startedAt?: number;
  collectedAt?: number;
  submitted?: Json;
  /** Its page left while it ran, and the next one has not been heard from. */
  awaitsLanding?: true;
  /** Why the site's `available` hook refused it. */
  objection?: Pick<Answer, 'reason' | 'repair'>;
};

/** Plain data, replaced and never changed in place. */
export type Request = Card & { internals: Internals };

/** An approved call that has not answered by then no longer holds up its tab. Its result is still taken, as late. */
const LONGEST_RUN = TIMES.requestLife;

export function cardOf({ internals: _internals, ...card }: Request): Card {
  return card;
}

export function requestDigest({ id, internals }: Pick<Request, 'id' | 'internals'>, preview: Preview): string {
  return digestOf({ id, key: internals.key, preview });
}

export function endingOf({ state }: Request): Ending | undefined {
  return state.phase === 'ended' ? state.ending : undefined;
}

/** Not yet dispatched, so that a change of the page can still stop it. */
export function isWaiting({ state }: Request): boolean {
  return state.phase === 'pending' || state.phase === 'approved';
}

export function hasSucceeded(request: Request): boolean {
  const ending = endingOf(request);
  return ending?.status === 'APPROVED_EXECUTED' && !reportsFailure(ending.result);
}

/** Whether an identical call gets this request's answer in place of a new request. */
export function answersRepeats({ state, internals: { collectedAt } }: Request, now: number): boolean {
  if (state.phase !== 'ended') return true;
  if (state.ending.status === 'EXPIRED' || state.ending.status === 'APPROVAL_STALE') return false;
  return now < state.at + TIMES.outcomeLife && now < (collectedAt ?? now) + TIMES.repeatAfterCollection;
}

/** When time alone next changes the request: it expires, is given up on, or is forgotten. */
export function dueAt({ state, expiresAt, internals }: Request): number {
  if (state.phase === 'ended') return state.at + TIMES.outcomeLife;
  return state.phase === 'running' ? (internals.startedAt ?? 0) + LONGEST_RUN : expiresAt;
}

export function eventFields({ id, call, place, definition }: Request) {
  return { origin: place.origin, top_origin: place.topOrigin, tool: definition.name, call, approval_id: id };
}
