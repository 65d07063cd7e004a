// The record of a call, from its verdict until it is forgotten. It is plain data, replaced and never changed in place.
import type { Profile } from '../analyzers/pin';
import type { Kept, Outcome } from '../log/format/event';
import { type Analyzed, signalsOf } from '../policy/call-facts';
import type { Grant, GrantUse } from '../policy/grant';
import type { Assertion } from '../protocol/assertion';
import type { Approver, Card, Ending } from '../protocol/card';
import { digestOf } from '../protocol/digest';
import type { Trust } from '../protocol/grant';
import type { Json } from '../protocol/json';
import type { Place } from '../protocol/tool';

/** Where a call was made. `visit` counts the document's changes of address, so going away and back is another visit. */
export type Page = {
  documentId: string;
  tabId: number;
  frameId: number;
  place: Place;
  site: string;
  url: string;
  visit: number;
  /** How many real clicks and edits it had had. */
  touches?: number;
};

/** The `frameId` of a call that the browser carries out for an agent, such as opening a page. No document makes it. */
export const NO_FRAME = -1;

/** What is known of every call once it is judged. */
export type Judged = {
  /** The gate's name for the input that it holds. */
  ticket: string;
  tool: string;
  /** Passwords are masked in that of a request. */
  input: Json;
  /** What the rules are evaluated on again, at approval and for the result. Only a request's have inputs. */
  facts: Analyzed['facts'];
  /** Set for a read, and the same for the same read in the same tab. */
  readKey?: string;
  /** A rule may redact or withhold its result. */
  guardsResult: boolean;
};

type Logged = Judged & {
  /** That of its decision in the log, and the record's key. */
  seq: number;
  events: number[];
  page: Page;
  /** A form's fields as they were really submitted. */
  submitted?: Kept;
};

/** A call that runs without asking. */
export type AllowedCall = Logged & {
  kind: 'allowed';
  grantUse?: GrantUse;
  /** A read that Hatchway itself repeats. No gate holds its input, and no agent gets its result. */
  isRecheck?: true;
  state: { phase: 'running' } | { phase: 'ended'; at: number; isKnown: boolean };
};

/** What a request has beside what any call has. */
export type Asking = {
  id: string;
  /** A keyed digest of tab, origins, definition and input. */
  key: string;
  definitionDigest: string;
  /** What a grant that comes with its approval is bound to. */
  profile: Profile;
  ruleId: string;
  reasonCode: string;
  /** The input itself is the reason to ask, so no hook of the site may see it before the approval. */
  inputIsReason: boolean;
  /** What its card says of why it asks. */
  why: Pick<
    Card,
    | 'definition'
    | 'pinned'
    | 'risk'
    | 'riskReason'
    | 'unsure'
    | 'reasons'
    | 'warnings'
    | 'defaults'
    | 'operations'
    | 'dispatches'
    | 'grantable'
    | 'grantFor'
    | 'grantMisses'
    | 'trustable'
    | 'needsPasskey'
  >;
};

export type NewGrant = Omit<Grant, 'givenAt' | 'used' | 'spent'>;

/** What comes with an approval. It is given only once the call has reached its tool. */
export type Promised = { grant?: NewGrant; trusts?: Omit<Trust, 'givenAt'>[]; assertion?: Assertion };

/** What the log keeps of a result, beside its status. */
export type OutcomeDetails = Pick<Outcome, 'result' | 'receipts' | 'delivery' | 'matched' | 'late' | 'changes'>;

/**
 *   checking ─▶ pending ─approve─▶ approved ─its turn, checked again─▶ running ─▶ observing ─▶ ended
 *                  ▲───the page has changed──┘
 *
 * Any of them can end. `checking` and `observing` are skipped where there is nothing to ask the page.
 */
export type RequestState =
  /** The site is being asked whether the tool is available. The person is not shown it yet. */
  | { phase: 'checking' }
  | { phase: 'pending' }
  /** `turn` is the seq of the approval, and its place in the tab's queue. */
  | { phase: 'approved'; by: Approver; turn: number; promised?: Promised }
  /** The order to run has been logged. `hasBegun`: the gate's last checks have passed too. */
  | { phase: 'running'; by: Approver; since: number; promised?: Promised; hasBegun?: true }
  /** It has answered, and the reads behind its card are being repeated to see what it changed. */
  | { phase: 'observing'; by: Approver; since: number; ending: Executed; details: OutcomeDetails }
  | Ended;

export type Executed = Extract<Ending, { status: 'APPROVED_EXECUTED' }>;

export type Ended = {
  phase: 'ended';
  at: number;
  ending: Ending;
  by?: Approver;
  /** It ended while `checking`. */
  unshown?: true;
  /** When an agent first had the outcome. `ticket` is that of the repeat which got it. */
  collected?: { at: number; ticket?: string };
  /** Its page left while it ran, and the next document of that frame may hold the result. */
  awaitsLanding?: true;
  undo?: Card['undo'];
};

/** What a card shows of the page. `keptFacts` are those of its stakes, as the log may keep them. */
export type Shown = Pick<Card, 'preview' | 'stakes' | 'drift' | 'pageUse'> & { keptFacts?: Kept };

/** A call that asks. */
export type Request = Logged &
  Asking &
  Shown &
  Pick<
    Card,
    'digest' | 'expiresAt' | 'earlier' | 'ranMeanwhile' | 'plan' | 'joined' | 'flaggedBy' | 'correction' | 'sent'
  > & {
    kind: 'request';
    /** How many calls that the person has not seen may have changed the page while it waited. */
    overtaken?: number;
    /** Calls, or whole plans, with the same key are repeats. */
    repeatKey: string;
    /** The seqs of the requests that must have succeeded before this one runs. */
    after: number[];
    /** The calls whose flagged results the tab had when this one was judged. */
    flagsSeen: number[];
    /** Something may have changed the page since it started or ended, so the same call may now mean another thing. */
    outdated?: true;
    state: RequestState;
  };

export type Call = AllowedCall | Request;

export function endingOf({ state }: Request): Ending | undefined {
  return state.phase === 'ended' ? state.ending : undefined;
}

/** Not yet dispatched, so that a change of the page can still stop it. */
export function isWaiting({ state: { phase } }: Call): boolean {
  return phase === 'checking' || phase === 'pending' || phase === 'approved';
}

export function isUnderWay({ state: { phase } }: Call): boolean {
  return phase === 'running' || phase === 'observing';
}

/** Whether a result would be news. One that comes late completes an unknown outcome. */
export function awaitsResult({ state }: Call): boolean {
  if (state.phase !== 'ended') return state.phase === 'running';
  return 'ending' in state ? state.ending.status === 'OUTCOME_UNKNOWN' : !state.isKnown;
}

export function hasSucceeded(request: Request): boolean {
  const ending = endingOf(request);
  return ending?.status === 'APPROVED_EXECUTED' && !ending.failure;
}

/** After a failure the gate still has the undo, until its page goes. */
export function canUndo({ state }: Call): boolean {
  return 'undo' in state && (state.undo === 'offered' || state.undo === 'failed');
}

export function isShown({ state }: Request): boolean {
  return state.phase !== 'checking' && !(state.phase === 'ended' && state.unshown);
}

export function isUncollected({ state }: Request): boolean {
  return state.phase !== 'ended' || !state.collected;
}

/** An agent with no name can ask about a request in its own tab and origin only. A named one, about its own. */
export function isVisibleTo({ tabId, place }: Pick<Page, 'tabId' | 'place'>, { page }: Call): boolean {
  if (place.agent || page.place.agent) return place.agent === page.place.agent;
  return page.tabId === tabId && page.place.origin === place.origin && page.place.topOrigin === place.topOrigin;
}

export function factsOf({ page, tool, facts }: Call) {
  return { ...facts, place: page.place, tool };
}

/** The request with something else to show. An approval names the digest, so the person must look again. */
export function showing(request: Request, shown: Partial<Shown>): Request {
  const next = { ...request, ...shown };
  const { id, key, preview, stakes, pageUse } = next;
  return { ...next, digest: digestOf({ id, key, preview, stakes, wasUsed: pageUse?.wasUsed }) };
}

export function withRanMeanwhile(request: Request, tool: string): Request {
  return { ...request, ranMeanwhile: [...new Set([...request.ranMeanwhile, tool])] };
}

/** A request whose call the person corrected. Another stands in its place. */
export function isCorrected(request: Request): boolean {
  const ending = endingOf(request);
  return ending?.status === 'REJECTED' && !!ending.corrected;
}

function cardState({ state }: Request): Card['state'] {
  if (state.phase === 'ended') return { phase: 'ended', at: state.at, ending: state.ending, by: state.by };
  if (state.phase === 'checking' || state.phase === 'pending') return { phase: 'pending' };
  return { phase: state.phase === 'approved' ? 'approved' : 'running', by: state.by };
}

export function cardOf(request: Request, picture?: string): Card {
  const { stakes, drift, pageUse, correction, joined, sent } = request;
  const { id, digest, seq, events, page, input, preview, expiresAt, earlier, ranMeanwhile, plan, state } = request;
  return {
    ...request.why,
    id,
    digest,
    call: seq,
    events,
    input,
    preview,
    expiresAt,
    earlier,
    ranMeanwhile,
    plan,
    ...{ stakes, picture, drift, pageUse, correction, joined, sent },
    tabId: page.tabId,
    place: page.place,
    url: page.url,
    signals: signalsOf(request.facts),
    flaggedBy: request.flaggedBy,
    state: cardState(request),
    undo: state.phase === 'ended' ? state.undo : undefined,
  };
}
