import { type Answer, answerOf } from '../protocol/answer';
import type { Ending, StaleCause } from '../protocol/card';
import { STATUS_TOOL } from '../protocol/own-tools';
import type { Changed } from '../protocol/preview';
import type { RejectionChoice } from '../protocol/statuses';
import { endingOf, hasSucceeded, type Request } from './request';

const WAIT = `Tell the user to review it in the Hatchway side panel, then call ${STATUS_TOOL} with this approval_id and wait_ms 20000, or repeat the identical call.`;
const CHECK = 'Do not repeat the call; read the state of the page to see what happened, and tell the user.';
const ASK_AGAIN = 'Ask the user whether they still want it, then call again.';
const READ_AGAIN = 'Read the state of the page again, then call again if it still makes sense.';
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
};

const TROUBLE = {
  tool_threw: 'The user approved the call, and the tool failed.',
  result_too_large: 'The user approved the call and it ran, but its result is larger than 8 MB.',
  log_failed: 'Hatchway could not write its log, so the approved call did not run.',
  page_left: 'The approved call started, but the page navigated or closed before it answered.',
  commit_threw: 'The site failed while it committed the approved change.',
  no_answer: 'The approved call started, but has not answered.',
};

function wordsFor(ending: Ending): [code: string, reason: string, next: string] {
  switch (ending.status) {
    case 'APPROVED_EXECUTED':
      return ending.withheld
        ? ['result_withheld', 'The approved call ran, and a rule withholds its result.', 'Do not repeat the call.']
        : ['approved', 'The user approved the call, and it ran.', 'Go on with the result; do not repeat the call.'];
    case 'REJECTED':
      return [ending.choice ?? 'rejected', 'The user rejected the call.', REJECTED[ending.choice ?? 'plain']];
    case 'EXPIRED':
      return ['expired', 'Nobody approved the call within 5 minutes.', ASK_AGAIN];
    case 'APPROVAL_STALE':
      return [ending.cause, `${STALE[ending.cause]}, so the call did not run.`, READ_AGAIN];
    default:
      return [ending.cause, TROUBLE[ending.cause], ending.cause === 'log_failed' ? SEE_PANEL : CHECK];
  }
}

/** The agent's share of a receipt. */
export type RequestAnswer = Answer & { decided_by?: string; changed?: Changed; error?: string; undone?: true };

/** `asCall`: in reply to the call itself, as against the status tool. */
export function requestAnswer(request: Request, asCall: boolean): RequestAnswer {
  const { id, definition, events, state, internals } = request;
  const ending = endingOf(request);
  if (!ending) {
    const status = asCall ? 'APPROVAL_REQUIRED' : 'PENDING';
    const [code, reason] =
      state.phase === 'pending'
        ? [internals.reasonCode, "The call has not run: it needs the user's approval."]
        : ['approved_not_finished', 'The user approved the call, and it has not finished yet.'];
    return {
      ...answerOf(definition.name, code, [status, reason, WAIT], events),
      approval_id: id,
      rule_id: internals.ruleId,
    };
  }
  const [code, reason, next] = wordsFor(ending);
  const answer: RequestAnswer = {
    ...answerOf(definition.name, code, [ending.status, reason, next], events),
    approval_id: id,
    ...internals.objection,
  };
  const decided_by = ending.status === 'REJECTED' ? 'person' : state.phase === 'ended' ? state.by : undefined;
  if (ending.status === 'FAILED') return { ...answer, decided_by, error: ending.error };
  if (ending.status !== 'APPROVED_EXECUTED' || ending.withheld) return { ...answer, decided_by };
  // A form's hidden fields, and reads that no rule on results has seen, are for the person alone.
  const changed = ending.changed?.source === 'form' || internals.guardsResults ? undefined : ending.changed;
  return { ...answer, decided_by, result: ending.result, changed, ...(request.undo === 'done' && { undone: true }) };
}

/** A plan has the answer of its first step that has not succeeded, or else of its last. */
export function planAnswer(id: string, steps: [Request, ...Request[]], asCall: boolean) {
  const telling = steps.find((step) => !hasSucceeded(step)) ?? steps.at(-1) ?? steps[0];
  return {
    ...requestAnswer(telling, asCall),
    approval_id: id,
    evidence: steps.flatMap((step) => step.events),
    steps: steps.map((step) => {
      const { next: _next, evidence: _evidence, ...answer } = requestAnswer(step, false);
      return { name: step.definition.name, ...answer };
    }),
  };
}
