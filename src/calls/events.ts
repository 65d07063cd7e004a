// What can happen to calls, and what a transition asks to have done.

import type { SavedFingerprints } from '../analyzers/carried/store';
import type { Decision, EventDraft, Kept } from '../log/format/event';
import type { Counter } from '../policy/conditions';
import type { GrantUse } from '../policy/grant';
import type { Answer } from '../protocol/answer';
import type { Assertion } from '../protocol/assertion';
import type { Ending, StaleCause } from '../protocol/card';
import type { PageInput } from '../protocol/hold';
import type { Json } from '../protocol/json';
import type { Change, Changed } from '../protocol/preview';
import type { BasisRead } from '../protocol/stakes';
import type { RejectionChoice } from '../protocol/statuses';
import type { Asking, Judged, OutcomeDetails, Page, Promised, Request, Shown } from './call';
import type { Connected, Flag } from './state';

/** One call of a plan, judged. */
export type Step = Judged & { decision: Decision; counters: Counter[]; grantUse?: GrantUse };

export type AskingStep = Step & Asking;

/** What the rules make of a plan. It is refused whole or waits whole: a step that would run alone keeps its place. */
export type Judgement = { is: 'denied' } | { is: 'allowed'; steps: Step[] } | { is: 'asking'; steps: AskingStep[] };

/** What the analyzers found in something that the agent gets to read. */
export type Exposure = { flag?: Flag; fingerprints?: SavedFingerprints };

/** The last look at rules and page before an approved call starts. */
export type Recheck =
  | { found: 'same' | 'log_failed' }
  | { found: 'stale'; cause: StaleCause; changes?: Change[] }
  /** Of the request itself, or of those that were approved to run after it. */
  | { found: 'drift'; drifted: Drifted[] };

/** What a request's card shows from now on. `keptChanges` is its drift, as the log may keep it. */
export type Drifted = { seq: number; shown: Shown; keptChanges?: Kept; picture?: string };

/** A request that the person approves, with the digest of the card that they saw. */
export type Claim = { id: string; digest: string };

type FromAgent =
  /** A single call is a plan of one step. `question` is the gate's number for the reply. */
  | {
      type: 'called';
      page: Page;
      question: number;
      tickets: string[];
      isPlan: boolean;
      repeatKey?: string;
      planId: string;
      judgement: Judgement;
      /** How long a request waits. */
      lifeMs: number;
    }
  /** A rule has refused a call. Without `seq`, that was logged only as a count. */
  | { type: 'denied'; page: Page; tool: string; seq?: number }
  | { type: 'status_asked'; id: string }
  /** The agent has cancelled the call that made this request, or plan. */
  | { type: 'withdrawn'; id: string }
  /** A navigation kept the answer to a status call from the agent. */
  | { type: 'unheard'; id: string; page: Page };

type FromPerson =
  | { type: 'approved'; claims: Claim[]; ruleset: string; assertion?: Assertion; promised?: Promised }
  /** For a request that is approved and has not started, this cancels it. */
  | { type: 'rejected'; ids: string[]; choice?: RejectionChoice; note?: string }
  /** `step` is the call with the person's values, judged afresh. */
  | { type: 'corrected'; id: string; step: AskingStep; changes: Change[]; lifeMs: number }
  | { type: 'undo_asked'; id: string; assertion?: Assertion }
  | ({ type: 'grant_given' } & Promised)
  | { type: 'trust_revoked'; id: string }
  | { type: 'released'; site: string }
  | { type: 'grants_ended'; ids: string[]; change: 'revoked' | 'voided' }
  /** `denied`: the seqs of the requests that the rules deny from now on. */
  | { type: 'rules_changed'; denied: number[] }
  /** `origins`: those of the site that the state knows. `fingerprints`: all that are left. */
  | { type: 'site_erased'; site: string; origins: string[]; fingerprints: SavedFingerprints };

type FromGate =
  /** `held`: the tickets of the inputs and undos that it holds. `running`: those that it has taken an order for. */
  | ({ type: 'greeted'; held: string[]; running: string[] } & Omit<Connected, 'tools'>)
  | { type: 'catalog'; documentId: string; tools: Connected['tools'] }
  | { type: 'navigated'; page: Page }
  /** The gate has stopped waiting for a verdict on these, and has told the agent that they did not run. */
  | { type: 'gave_up'; documentId: string; tickets: string[] }
  /** `unsent`: the seqs of calls whose order to run could not be sent any more. */
  | { type: 'gone'; documentId: string; connection?: string; unsent: number[] }
  /** An approved call has reached its tool. */
  | { type: 'begun'; seq: number; fingerprints?: SavedFingerprints }
  | { type: 'submitted'; seq: number; sent: Json; fields: Kept }
  /** `delivered`: the agent has it already. `read`: the value of a read, where it is small enough to keep. */
  | ({
      type: 'finished';
      seq: number;
      ending: Ending;
      details: OutcomeDetails;
      delivered?: boolean;
      undoable?: boolean;
      read?: Json;
    } & Exposure)
  | { type: 'undone'; seq: number; isDone: boolean }
  /** There was input to a page of the site while it had a hold. */
  | { type: 'page_used'; site: string; input: PageInput; isBlocked: boolean };

/** The results of tasks, and of the reads that they repeat. */
type FromTask =
  /** `objection` is what the site's `available` hook said against it. */
  | { type: 'checked'; seq: number; objection?: string }
  | { type: 'previewed'; seq: number; shown: Shown; picture?: string }
  | { type: 'rechecked'; seq: number; turn: number; overtaken?: number; recheck: Recheck }
  | { type: 'rereading'; page: Page; step: Step }
  | ({ type: 'observed'; seq: number; reads?: BasisRead[]; changed?: Changed; changes?: Kept } & Exposure)
  | { type: 'nothing_landed'; seq: number };

type FromWorker =
  | { type: 'woke' }
  /** It comes before every other event, so each is taken at a time that the state agrees with. */
  | { type: 'tick' }
  | { type: 'relisted'; under: string }
  | { type: 'tab_closed'; tabId: number }
  /** `tabs` were on the site already when the hold began. */
  | { type: 'tabs_spared'; key: string; tabs: number[] }
  /** Every page has been told that these holds are over. */
  | { type: 'holds_lifted'; keys: string[] }
  | { type: 'badge_drawn'; tabId: number; hasBadge: boolean }
  /** `keys` name the same tabs as grants do. */
  | { type: 'tabs_listed'; open: number[]; keys: string[] }
  /** One batch in place of all. */
  | { type: 'fingerprints_merged'; fingerprints: SavedFingerprints };

export type CallEvent = FromAgent | FromPerson | FromGate | FromTask | FromWorker;
export type EventOf<Type extends CallEvent['type']> = Extract<CallEvent, { type: Type }>;

/** What a request needs of its page next. */
export type Task = 'check' | 'preview' | 'recheck' | 'execute' | 'observe' | 'undo' | 'land';

export type Effect =
  | { do: 'log'; draft: EventDraft; durable?: boolean }
  /** Replies to a gate's question that an allowed call may run. */
  | { do: 'run'; connection: string; question: number; seq: number; guardsResult: boolean; isRead: boolean }
  | { do: 'task'; connection: string; task: Task; request: Request }
  /** Has the gate drop an input or an undo that it holds. */
  | { do: 'release'; page: Page; ticket: string }
  /** Has the document's gate connect. It comes back as `greeted` or `gone`. */
  | { do: 'reach'; page: Page }
  /** Has whichever document now stands in that frame connect, so that it offers the status tool. */
  | { do: 'offer'; page: Page }
  | { do: 'shorten_pauses'; ms: number };

/** What the sender of an event is told, once the event is stored. */
export type Reply =
  /** `objection` is the site's own, to be put into words. `hold`: the gate must keep the inputs. */
  | { is: 'answer'; answer: Answer; objection?: string; hold?: boolean }
  /** There is no answer yet, because a request of that id is `checking` or landing. */
  | { is: 'unsettled'; id: string }
  | { is: 'denied' | 'too_many_pending' | 'step_by_step' }
  | { is: 'started'; seq: number }
  /** The person's command was not taken. `message` is a sentence for them. */
  | { is: 'refused'; code: string; message: string };
