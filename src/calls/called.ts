// An agent has called: it is a retry or a repeat, or else it runs, waits or is refused.
import { LIMITS } from '../protocol/limits';
import { NOT_PENDING } from './approving';
import { type AllowedCall, type Call, isUnderWay, type Page, type Request } from './call';
import type { Draft } from './draft';
import { end } from './ending';
import type { AskingStep, EventOf, Reply, Step } from './events';
import { countUse } from './grants';
import { holdPage } from './holds';
import { countCall, noteCalled } from './memory';
import { collect, repeatedBy } from './repeats';
import { pageMayChange } from './running';
import { requestsIn } from './state';

type Called = EventOf<'called'>;

export function takeCall(draft: Draft, called: Called): Reply {
  const { page, tickets, judgement } = called;
  // A gate asks again if the worker stopped before its reply. The verdict that was stored stands.
  const isTried = (call: Call) => call.page.documentId === page.documentId && call.ticket === tickets[0];
  const tried = [...draft.calls()].find((call) => isTried(call) && (call.kind === 'request' || isUnderWay(call)));
  if (tried?.kind === 'allowed') return letRun(draft, called, tried);
  if (tried) return collect(draft, tried.plan?.id ?? tried.id, { page, ticket: tried.ticket, isRepeat: false });

  const repeated = repeatedBy(draft, called);
  if (repeated) return collect(draft, repeated, { page, ticket: tickets[0], isRepeat: true });

  if (judgement.is === 'denied') return { is: 'denied' };
  if (judgement.is === 'asking') return ask(draft, called, judgement.steps);
  const [step] = judgement.steps;
  // Each step of an allowed plan is judged again at its turn, in the light of the results before it.
  return step && !called.isPlan ? letRun(draft, called, allow(draft, page, step)) : { is: 'step_by_step' };
}

/** A read that Hatchway repeats counts towards no limit, and is no part of what the agent has been doing. */
export function takeRereading(draft: Draft, { page, step }: EventOf<'rereading'>): Reply {
  const call = { ...recordOf(draft, page, step), isRecheck: true } as const;
  draft.put(call);
  return { is: 'started', seq: call.seq };
}

function recordOf(draft: Draft, page: Page, { decision, counters: _counters, ...step }: Step): AllowedCall {
  const seq = draft.log(decision);
  return { ...step, kind: 'allowed', seq, events: [seq], page, state: { phase: 'running' } };
}

function allow(draft: Draft, page: Page, step: Step): AllowedCall {
  const call = recordOf(draft, page, step);
  countCall(draft, step.counters);
  countUse(draft, call, 1);
  noteCalled(draft, call);
  if (!call.readKey) pageMayChange(draft, call, { unseen: true });
  draft.put(call);
  return call;
}

function letRun(draft: Draft, { page, question }: Called, { seq, guardsResult, readKey }: AllowedCall): Reply {
  const connection = draft.state.documents.get(page.documentId)?.connection ?? '';
  draft.effects.push({ do: 'run', connection, question, seq, guardsResult, isRead: !!readKey });
  return { is: 'started', seq };
}

function requestOf(draft: Draft, page: Page, asking: AskingStep, lifeMs: number): Request {
  const { decision, counters, grantUse: _grantUse, ...step } = asking;
  const flags = draft.state.tabs.get(page.tabId)?.flags ?? [];
  const seq = draft.log({ ...decision, approval_id: step.id });
  countCall(draft, counters);
  return {
    ...step,
    ...{ kind: 'request', seq, events: [seq], page, repeatKey: '', after: [] },
    flagsSeen: flags.map((flag) => flag.call),
    flaggedBy: flags[0],
    earlier: draft.state.earlier.get(step.key)?.came,
    ranMeanwhile: [],
    preview: { source: 'loading' },
    digest: '',
    expiresAt: draft.now + lifeMs,
    state: { phase: 'pending' },
  };
}

function ask(draft: Draft, { page, isPlan, planId, repeatKey = '', lifeMs }: Called, steps: AskingStep[]): Reply {
  const open = requestsIn(draft.state).filter(
    (other) => other.page.site === page.site && other.state.phase !== 'ended',
  );
  if (open.length + steps.length > LIMITS.pendingPerSite) return { is: 'too_many_pending' };

  // Only the first step: a later one may be available once the earlier ones have run.
  const needsCheck = steps[0]?.why.definition.hooks?.available && !steps[0].inputIsReason;
  const requests: Request[] = [];
  for (const step of steps) {
    holdPage(draft, { page, tool: step.tool });
    requests.push({
      ...requestOf(draft, page, step, lifeMs),
      repeatKey,
      plan: isPlan ? { id: planId, step: requests.length + 1, steps: steps.length } : undefined,
      after: requests.map((earlier) => earlier.seq),
      state: { phase: needsCheck ? 'checking' : 'pending' },
    });
  }
  for (const request of requests) draft.put(request);
  return collect(draft, isPlan ? planId : (requests[0]?.id ?? ''), { page, isRepeat: false });
}

/**
 * The corrected call is a new request, and takes the old one's place in its plan and for the agent. It waits even if
 * the rules would let it run, so that the person sees what their values lead to.
 */
export function takeCorrection(draft: Draft, { id, step, changes, lifeMs }: EventOf<'corrected'>): Reply | undefined {
  const old = draft.requestWithId(id);
  if (old?.state.phase !== 'pending') return NOT_PENDING;
  const { page, plan, after, repeatKey, pageUse, correction } = old;
  end(draft, old, { status: 'REJECTED', choice: 'change_input', corrected: true });
  const request = requestOf(draft, page, { ...step, decision: { ...step.decision, corrects: old.seq } }, lifeMs);
  const earlier = correction?.changes ?? [];
  const merged = changes.map((change) => ({
    ...change,
    ...earlier.find(({ field }) => field === change.field),
    after: change.after,
  }));
  const others = earlier.filter(({ field }) => !changes.some((change) => change.field === field));
  draft.put({
    ...request,
    ...{ plan, after, repeatKey, pageUse },
    correction: { of: correction?.of ?? id, changes: [...others, ...merged] },
  });
  for (const later of draft.requests())
    if (later.after.includes(old.seq))
      draft.put({ ...later, after: later.after.map((seq) => (seq === old.seq ? request.seq : seq)) });
  return undefined;
}
