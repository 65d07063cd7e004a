// A named agent's own requests and denials. Another agent's are not there for it.
import { endingOf, isWaiting, type Request } from '../../calls/call';
import { requestsOf, type State } from '../../calls/state';
import { agentRefusal } from '../../protocol/agent-refusals';
import type { Answer } from '../../protocol/answer';
import { TIMES } from '../../protocol/limits';
import { refusal } from '../../protocol/refusals';
import type { REMEDY_CHOICES } from '../../protocol/statuses';
import { settled } from '../calls/pipeline';
import type { Asked } from './server';

const isPaired = ({ core, agent }: Asked) => core.agents.named(agent.name)?.digest === agent.digest;

/** A request from before the pairing was that of an earlier holder of the name. */
function stepsMadeBy({ core, agent }: Asked, id: string): Request[] {
  return requestsOf(core.calls.state(), id).filter(
    ({ page, seq }) => page.place.agent === agent.name && seq > agent.since,
  );
}

/** As it is now: the agent may have been revoked, replaced or limited while it waited. */
function isOwn(asked: Asked, id: string): boolean {
  const [request] = stepsMadeBy(asked, id);
  return !!request && isPaired(asked) && asked.core.agents.mayUse(request.page.place);
}

const isUnrun = (step: Request) =>
  isWaiting(step) || ['APPROVAL_STALE', 'REJECTED', 'EXPIRED'].includes(endingOf(step)?.status ?? '');

/** An agent that has lost the site gets no result from it, but must know whether its call ran. */
function whyNotOwn(asked: Asked, id: string): Answer {
  if (!isPaired(asked)) return agentRefusal(asked.tool, 'no_longer_paired');
  const steps = stepsMadeBy(asked, id);
  if (steps.length) return agentRefusal(asked.tool, steps.every(isUnrun) ? 'access_ended_first' : 'access_ended');
  return {
    ...refusal(asked.tool, 'unknown_approval'),
    reason: 'This agent has no such request. One is forgotten 30 minutes after it ends, and when the browser closes.',
    next: 'If the approval_id is from a call of yours, that call no longer waits. Read the site to see whether it ran.',
  };
}

export async function statusOf(asked: Asked, id: string, ms: number, untilApproved = false): Promise<Answer> {
  const { calls } = asked.core;
  const isOver = (state: State) =>
    requestsOf(state, id).every(endingOf) ||
    (untilApproved && requestsOf(state, id).some(({ state }) => 'by' in state && state.phase !== 'ended'));
  if (ms && isOwn(asked, id)) await calls.until(isOver, Math.min(ms, TIMES.longestStatusWait));
  while (isOwn(asked, id)) {
    const reply = await calls.ask({ type: 'status_asked', id });
    if (reply?.is === 'answer') return reply.answer;
    if (reply?.is === 'unsettled') await settled(asked.core, reply);
  }
  return whyNotOwn(asked, id);
}

/** One that has started runs on. */
export async function withdraw(asked: Asked, id: string): Promise<object> {
  if (isOwn(asked, id) && requestsOf(asked.core.calls.state(), id).some(isWaiting))
    await asked.core.calls.tell({ type: 'withdrawn', id });
  return {};
}

/** Once for each denial of this agent's. */
export async function noteRemedy(
  { core, agent }: Asked,
  call: number,
  choice: (typeof REMEDY_CHOICES)[number],
): Promise<object> {
  const [decision, followers] = await Promise.all([
    core.db.events.get(call),
    core.db.events.where('call').equals(call).count(),
  ]);
  if (decision?.kind !== 'decision' || decision.agent !== agent.name || decision.action !== 'refuse' || followers)
    return {};
  const { origin, top_origin, tool } = decision;
  await core.log.append({ kind: 'remedy', origin, top_origin, tool, call, choice });
  return {};
}
