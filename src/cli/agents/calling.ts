// One call of an MCP client, from its message to its answer. It may wait for the person, which no call in a page may.
import { setTimeout as pause } from 'node:timers/promises';
import type { AgentReply } from '../../protocol/agent-messages';
import { agentRefusal } from '../../protocol/agent-refusals';
import type { JsonObject } from '../../protocol/json';
import type { Outcome } from './browser-link';

export type Call = {
  tool: string;
  input: unknown;
  /** When the client's time is up, by `performance.now()`. */
  deadline: number;
  signal: AbortSignal;
  ask(message: object, sent?: (id: number) => void): Promise<Outcome>;
  progress(message: string): void;
};

/** Only these can have done something by the time that a connection ends. */
const ACTING = ['open_page', 'call_tool', 'run_plan'];
const PROGRESS_MS = 2000;
/** However short the wait for a person is, a site gets this long to answer. */
const LEAST_PATIENCE_MS = 10_000;

/** How long a waiting call looks for a host. On a busy machine a worker and its host take seconds to start again. */
const REGAINING_MS = 10_000;

const isOpen = ({ status }: JsonObject) => status === 'APPROVAL_REQUIRED' || status === 'PENDING';
const isApproved = ({ reason_code }: JsonObject) => reason_code === 'approved_not_finished';

/** Asks after a request until it has ended or the time is up. Asking again is harmless, so a new connection goes on. */
async function waitFor(call: Call, first: JsonObject, deadline: number): Promise<JsonObject> {
  const approvalId = first.approval_id;
  let answer = first;
  let reachedAt = performance.now();
  const withdraw = () => void call.ask({ type: 'withdraw', approvalId });
  const isOwner = call.tool !== 'get_action_status';
  if (isOwner && call.signal.aborted) withdraw();
  else if (isOwner) call.signal.addEventListener('abort', withdraw);
  while (isOpen(answer) && !call.signal.aborted && performance.now() < deadline) {
    call.progress(
      isApproved(answer) ? 'Approved, and running.' : 'Waiting for the user to answer in the Hatchway side panel.',
    );
    const ms = Math.min(PROGRESS_MS, deadline - performance.now());
    const outcome = await call.ask({ type: 'wait', approvalId, ms, untilApproved: !isApproved(answer) });
    if (outcome !== 'unsent') {
      reachedAt = performance.now();
      if (outcome !== 'lost' && 'own' in outcome) answer = outcome.own;
    } else if (performance.now() < Math.min(deadline, reachedAt + REGAINING_MS)) {
      // A socket that is still closing refuses at once, and cannot finish closing while this loop spins.
      await pause(0);
    } else {
      const lost = agentRefusal(String(first.tool), isApproved(answer) ? 'lost_after_dispatch' : 'lost_while_waiting');
      return { ...lost, approval_id: approvalId ?? null };
    }
  }
  // A refusal of the asking is the answer to the call that waited.
  if (isOwner && answer.tool === 'get_action_status')
    return { ...answer, tool: first.tool ?? null, approval_id: approvalId ?? null };
  return isOpen(answer) && isOwner && !isApproved(answer) ? { ...answer, status: 'APPROVAL_REQUIRED' } : answer;
}

/** The worker waits 20 seconds at most, and says nothing meanwhile, so the waiting of a status call is done here. */
function withoutWait({ tool, input, deadline }: Call): [input: unknown, deadline: number] {
  const { wait_ms: ms = 0, ...rest } = Object(input);
  if (tool !== 'get_action_status' || !(ms === null || ms >= 0)) return [input, deadline];
  return [rest, Math.min(deadline, performance.now() + ms)];
}

export async function makeCall(call: Call): Promise<AgentReply> {
  const { tool, signal } = call;
  const [input, deadline] = withoutWait(call);
  const cancel = (of: number) => {
    const tell = () => void call.ask({ type: 'cancel', of });
    if (signal.aborted) tell();
    else signal.addEventListener('abort', tell);
  };
  const working = setInterval(() => call.progress('The site has not answered yet.'), PROGRESS_MS);
  const late = new AbortController();
  const patience = Math.max(call.deadline - performance.now(), LEAST_PATIENCE_MS);
  const outcome = await Promise.race([
    call.ask({ type: 'tool', name: tool, input }, cancel),
    pause(patience, 'late' as const, { signal: late.signal }),
  ]).finally(() => {
    clearInterval(working);
    late.abort();
  });
  if (outcome === 'late')
    return { own: agentRefusal(tool, ACTING.includes(tool) ? 'still_running' : 'browser_unreachable') };
  if (typeof outcome === 'string')
    return {
      own: agentRefusal(
        tool,
        outcome === 'lost' && ACTING.includes(tool) ? 'lost_after_dispatch' : 'browser_unreachable',
      ),
    };
  const waits = 'own' in outcome && isOpen(outcome.own) && outcome.own.approval_id;
  return waits ? { own: await waitFor(call, outcome.own, deadline) } : outcome;
}
