// What an agent is told of a request.
import { redact, redactText } from '../analyzers/redact';
import { type Answer, answerOf, NOT_THROUGH_THE_PAGE } from '../protocol/answer';
import type { Ending, StaleCause } from '../protocol/card';
import type { Failure } from '../protocol/failure';
import type { Json } from '../protocol/json';
import { STATUS_TOOL } from '../protocol/own-tools';
import type { Changed } from '../protocol/preview';
import { refusal } from '../protocol/refusals';
import type { RejectionChoice } from '../protocol/statuses';
import { type Ended, endingOf, hasSucceeded, isShown, type Request } from './call';

type Words = [code: string, reason: string, next: string];

const WAIT = `Tell the user to review it in the Hatchway side panel, then call ${STATUS_TOOL} with this approval_id and wait_ms 20000, or repeat the identical call. ${NOT_THROUGH_THE_PAGE}`;
const CHECK = 'Do not repeat the call; read the state of the page to see what happened, and tell the user.';
const ASK_AGAIN = 'Ask the user whether they still want it, then call again.';
const READ_AGAIN = 'Read the state of the page again, then call again if it still makes sense.';
const GO_ON = 'Go on with the result; do not repeat the call.';
const NOT_STARTED = 'The user approved the call, but it could not start in time, so it did not run.';
const WAIT_ON = `Call ${STATUS_TOOL} with this approval_id and wait_ms 20000.`;
const MAY_RETRY =
  'Read the state of the page and tell the user; if nothing happened, the same call is a new attempt that is judged afresh.';
const SEE_PANEL = 'Tell the user to look at the Hatchway side panel.';

const REJECTED: Record<RejectionChoice | 'plain', string> = {
  plain: 'Do not repeat the call; ask the user what they want instead.',
  change_input: 'The user wants other input: ask them what to change, then make a new call.',
  check_first: 'The user wants you to check the current state first: read it, report it, and only then ask again.',
  show_evidence: 'The user wants to see why this is needed: show them your evidence before you ask again.',
  never: 'The user never wants this done: do not try it again, by this tool or another.',
};

const STALE: Record<StaleCause, string> = {
  document_gone: 'The page was closed or loaded again',
  url_changed: "The page's address changed",
  tool_gone: 'The page withdrew the tool',
  definition_changed: 'The page changed the tool',
  other_call_ran: 'Another call changed the page',
  form_changed: 'The form changed',
  staged_values_changed: 'The values that the user reviewed changed',
  recheck_failed: "The page's state could not be checked again",
  unavailable: 'The site made the tool unavailable',
  policy_denies: 'The rules changed to deny it',
  earlier_step_stopped: 'An earlier step did not succeed',
  withdrawn: 'The agent cancelled it',
  no_verdict: 'Hatchway did not decide in time',
};

const TROUBLE = {
  tool_threw: ['The user approved the call, and the tool failed.', MAY_RETRY],
  result_too_large: ['The user approved the call and it ran, but its result is larger than 8 MB.', CHECK],
  log_failed: ['Hatchway could not write its log, so the approved call did not run.', SEE_PANEL],
  page_left: ['The approved call started, but the page navigated or closed before it answered.', CHECK],
  commit_threw: ['The site failed while it committed the approved change.', CHECK],
  no_answer: ['The approved call started, but has not answered.', CHECK],
} as const;

const FAILURE: Record<Failure['kind'], [reason: string, next: string]> = {
  site_reported_failure: [
    'The user approved the call, and the site reported that it failed',
    'Do not go on as if it had worked: read the state of the page, and tell the user what the site said.',
  ],
  site_wants_approval: [
    'The user approved the call, but the site has not carried it out, and wants a confirmation of its own',
    'Do not go on as if it were done: tell the user what the site asks for.',
  ],
};

function rejectionWords({ cancelled, choice, note }: Extract<Ending, { status: 'REJECTED' }>): Words {
  const next = `${REJECTED[choice ?? 'plain']} ${NOT_THROUGH_THE_PAGE}`;
  if (cancelled) return ['cancelled', 'The user cancelled the call before it started.', next];
  return [choice ?? 'rejected', `The user rejected the call${note ? ', and wrote the note in user_note' : ''}.`, next];
}

function wordsFor({ ending, by }: Ended): Words {
  switch (ending.status) {
    case 'APPROVED_EXECUTED':
      if (ending.failure) {
        const { kind, words, flagged } = ending.failure;
        const [reason, next] = FAILURE[kind];
        // These words would reach the agent under Hatchway's name.
        return [kind, words && !flagged ? `${reason}. The site says: ${words}` : `${reason}.`, next];
      }
      return ending.withheld
        ? ['result_withheld', 'The approved call ran, and a rule withholds its result.', 'Do not repeat the call.']
        : ['approved', 'The user approved the call, and it ran.', GO_ON];
    case 'REJECTED':
      return rejectionWords(ending);
    case 'EXPIRED':
      return [
        'expired',
        by ? NOT_STARTED : 'Nobody approved the call in time.',
        `${ASK_AGAIN} ${NOT_THROUGH_THE_PAGE}`,
      ];
    case 'APPROVAL_STALE':
      return [
        ending.cause,
        `${STALE[ending.cause]}, so the call did not run.`,
        `${READ_AGAIN} ${NOT_THROUGH_THE_PAGE}`,
      ];
    default:
      return [ending.cause, ...TROUBLE[ending.cause]];
  }
}

/** The agent's share of a receipt. */
type RequestAnswer = Answer & {
  decided_by?: string;
  changed?: Changed;
  error?: string;
  undone?: true;
  user_note?: string;
  corrected_input?: Json;
};

/** `asCall`: in reply to the call itself, as against the status tool. */
function requestAnswer(request: Request, asCall: boolean): RequestAnswer {
  const answer = plainAnswer(request, asCall);
  if (!request.correction) return answer;
  const reason = `The user corrected the input: this answer is about the call with corrected_input, and yours did not run. ${answer.reason}`;
  return { ...answer, approval_id: request.correction.of, reason, corrected_input: redact(request.input).value };
}

function plainAnswer(request: Request, asCall: boolean): RequestAnswer {
  const { id, tool, events, state } = request;
  if (state.phase !== 'ended') {
    const status = asCall ? 'APPROVAL_REQUIRED' : 'PENDING';
    const [code, reason, next] =
      'by' in state
        ? ['approved_not_finished', 'The user approved the call, and it has not finished yet.', WAIT_ON]
        : [request.reasonCode, "The call has not run: it needs the user's approval.", WAIT];
    return { ...answerOf(tool, code, [status, reason, next], events), approval_id: id, rule_id: request.ruleId };
  }
  const { ending } = state;
  const [code, reason, next] = wordsFor(state);
  const answer: RequestAnswer = {
    ...answerOf(tool, code, [ending.status, reason, next], events),
    approval_id: id,
    decided_by: ending.status === 'REJECTED' ? 'person' : state.by,
  };
  if (ending.status === 'REJECTED') return { ...answer, user_note: ending.note };
  if (ending.status === 'FAILED') return { ...answer, error: ending.error };
  if (ending.status !== 'APPROVED_EXECUTED') return answer;
  if (ending.failure) answer.isError = true;
  if (ending.withheld) return answer;
  // A form's hidden fields, and reads that no rule on results has seen, are for the person alone.
  const changed = ending.changed?.source === 'form' || request.guardsResult ? undefined : ending.changed;
  const executed = { ...answer, result: ending.result, changed };
  return state.undo === 'done' ? { ...executed, ...UNDONE, undone: true } : executed;
}

const UNDONE = { reason: 'The approved call ran, and the user has since undone it.', next: READ_AGAIN };

/** A plan has the answer of its first step that has not succeeded, or else of its last. */
export function answerFor(id: string, steps: Request[], asCall: boolean) {
  const telling = steps.find((step) => !hasSucceeded(step)) ?? steps.at(-1);
  if (!telling) return { is: 'answer', answer: refusal(STATUS_TOOL, 'unknown_approval') } as const;
  const ending = endingOf(telling);
  const objection = ending?.status === 'APPROVAL_STALE' ? ending.objection : undefined;
  // Nobody was asked, so to the agent it is a refusal and no request.
  if (objection !== undefined && !isShown(telling))
    return { is: 'answer', answer: refusal(telling.tool, 'site_unavailable', telling.events), objection } as const;
  const ofPlan = telling.plan?.id === id && {
    approval_id: id,
    evidence: steps.flatMap((step) => step.events),
    steps: steps.map((step) => {
      const { next: _next, evidence: _evidence, ...answer } = requestAnswer(step, false);
      return { name: step.tool, ...answer };
    }),
  };
  return { is: 'answer', answer: { ...requestAnswer(telling, asCall), ...ofPlan } as Answer, objection } as const;
}

/** An address as an agent may be told it: without the query, which may name another origin. */
export function addressOf(href: string): string {
  const url = URL.parse(href);
  return redactText(url?.host ? url.origin + url.pathname + url.hash.replace(/[?=].*/s, '') : '');
}

/** For a repeat that gets the answer of a call which was made before the page changed. */
export function withPageNamed(answer: Answer, url: string): Answer {
  const page = addressOf(url);
  const earlier = `This answer belongs to the same call as it was made earlier, on ${page}; the page may have changed since, and nothing new has run.`;
  const next = `${answer.next} If you meant a new call for the page as it is now, call once more.`;
  return { ...answer, page, reason: `${earlier} ${answer.reason}`, next };
}
