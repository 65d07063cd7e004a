import * as z from 'zod/mini';
import { answerFor } from '../../calls/answers';
import { endingOf, isVisibleTo } from '../../calls/call';
import { requestsOf, type State } from '../../calls/state';
import type { Answer } from '../../protocol/answer';
import { TIMES } from '../../protocol/limits';
import { STATUS_TOOL } from '../../protocol/own-tools';
import { refusal } from '../../protocol/refusals';
import type { Core } from '../core';
import { type Gate, pageOf } from '../gates/gate';
import { withObjection } from './availability';
import { settled } from './pipeline';

const inputSchema = z.object({
  approval_id: z.string(),
  wait_ms: z.optional(z.coerce.number().check(z.nonnegative())),
});

/** How often a navigation has cut off a gate's status calls. */
const cutOffs = new WeakMap<Gate, number>();

export function noteUnheard({ calls }: Core, gate: Gate, input: unknown): void {
  cutOffs.set(gate, (cutOffs.get(gate) ?? 0) + 1);
  calls.tell({ type: 'unheard', id: inputSchema.safeParse(input).data?.approval_id ?? '', page: pageOf(gate) });
}

export async function getActionStatus(core: Core, gate: Gate, input: unknown, isLeaving = false): Promise<Answer> {
  const { calls } = core;
  const { data } = inputSchema.safeParse(input);
  if (!data) return refusal(STATUS_TOOL, 'bad_input');
  const { approval_id: id, wait_ms = 0 } = data;
  if (!requestsOf(calls.state(), id).some((request) => isVisibleTo(gate, request)))
    return refusal(STATUS_TOOL, 'unknown_approval');
  const cutBefore = cutOffs.get(gate);
  // An answer that cannot be delivered is not collected.
  const isUnheard = () => gate.closed || cutOffs.get(gate) !== cutBefore;

  if (!isLeaving && wait_ms) {
    // The clock may have been set forward, and then there is nothing to wait for.
    calls.tell({ type: 'tick' });
    const isOver = (state: State) => requestsOf(state, id).every(endingOf);
    await calls.until(isOver, Math.min(wait_ms, TIMES.longestStatusWait));
  }
  for (;;) {
    const reply = await calls
      .ask(() => (isUnheard() ? undefined : { type: 'status_asked', id }))
      // What is stored is still true, although that it was collected cannot be noted.
      .catch(() => answerFor(id, requestsOf(calls.state(), id), false));
    // A page that was open for an approved call is held again before the agent hears that the call is over.
    await core.holds.inForce();
    if (reply?.is === 'answer') return withObjection(core, gate, reply.answer, reply.objection);
    if (reply?.is !== 'unsettled') return refusal(STATUS_TOOL, 'unknown_approval');
    await settled(core, reply);
  }
}
