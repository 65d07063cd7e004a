// The one path of every call, alone or in a plan: limits, analyzers, rules and grants, then a run, a request or a refusal.
import type { Reply } from '../../calls/events';
import { isUnsettled } from '../../calls/repeats';
import { requestsIn } from '../../calls/state';
import { agentRefusal } from '../../protocol/agent-refusals';
import type { Answer } from '../../protocol/answer';
import type { GateMessage, HeldCall } from '../../protocol/gate-messages';
import type { Instruction } from '../../protocol/gate-port';
import { gateRefusal } from '../../protocol/gate-refusals';
import { isDeeperThan, isObject, type Json, type JsonObject, parseJson } from '../../protocol/json';
import { LIMITS } from '../../protocol/limits';
import { refusal } from '../../protocol/refusals';
import type { Core } from '../core';
import { type GateDocument, pageOf } from '../gates/gate';
import { assess, decisionOf, denialOf } from './assess';
import { withObjection } from './availability';
import { dryRun } from './dry-run';
import { type Prepared, prepare } from './prepare';
import { type Assessed, judgementOf, keyOf } from './steps';

type Calls = GateMessage<'calls'>;

export type Admitted = Prepared & Pick<Assessed, 'ticket' | 'pinned'>;

/** Longer than a page may take over a task. */
const SETTLING_MS = 12_000;

function checkLimits(core: Core, document: GateDocument, { name, input: text }: HeldCall): { input: Json } | Answer {
  if (!core.agents.mayUse(document.place)) return agentRefusal(name, 'out_of_scope');
  if (!core.admit(document.site)) return gateRefusal(name, 'too_many_calls');
  const input = parseJson(text);
  if (!document.tools.has(name)) return refusal(name, document.withdrawn.has(name) ? 'tool_withdrawn' : 'no_such_tool');
  if (input === undefined) return refusal(name, 'bad_input');
  return isDeeperThan(input, LIMITS.inputDepth) ? refusal(name, 'input_too_deep') : { input };
}

function prefilledOf({ prefilled }: HeldCall): JsonObject | null | undefined {
  if (prefilled === undefined) return undefined;
  const values = parseJson(prefilled);
  return isObject(values) && !isDeeperThan(values, 2) ? values : null;
}

/** Gets all that the verdicts need, so that they can then be given in one turn. */
export function admit(core: Core, document: GateDocument, steps: HeldCall[]): Promise<(Admitted | Answer)[]> {
  return Promise.all(
    steps.map(async (step) => {
      const checked = checkLimits(core, document, step);
      if ('status' in checked) return checked;
      const prepared = await prepare(core, document, step.name, checked.input, prefilledOf(step));
      const { pin } = prepared.tool;
      const pinned = pin?.changes.length ? await core.pins.definition(document.place.origin, pin.from) : undefined;
      return { ...prepared, ticket: step.ticket, pinned };
    }),
  );
}

async function judge(core: Core, document: GateDocument, message: Calls, steps: Admitted[]) {
  const isPlan = message.as === 'plan';
  let plan: Assessed[] = [];
  const reply = await core.calls.ask((state, now) => {
    if (document.gate.closed) return undefined;
    plan = steps.map((step) => {
      const via = message.as !== 'call' ? 'invoke' : step.tool.definition.form ? 'form' : 'script';
      return { ...step, ...assess(core, state, now, step), via };
    });
    const judgement = judgementOf(core, plan);
    // Most calls meet no request at all, and are spared the digest.
    const mayRepeat = judgement.is === 'asking' || requestsIn(state).length > 0;
    return {
      type: 'called',
      page: { ...pageOf(document.gate, message), place: document.place },
      question: message.id,
      tickets: steps.map(({ ticket }) => ticket),
      isPlan,
      repeatKey: mayRepeat ? core.session.keyOf([isPlan, ...plan.map((step) => keyOf(core, step))]) : undefined,
      planId: isPlan ? crypto.randomUUID() : '',
      judgement,
      lifeMs: core.preferences.requestMs(),
    };
  });
  return { reply, plan };
}

export function logDenial(core: Core, denied: Assessed): Promise<Answer> {
  return core.logRefusal(denied.document, denialOf(denied), { decision: decisionOf(core, denied, denied.via) });
}

/** The page is held before the agent hears of it. Input that only breaks the schema is no no. */
async function deny(core: Core, denied: Assessed): Promise<Answer> {
  const answer = await logDenial(core, denied);
  if (answer.status !== 'POLICY_DENIED') return answer;
  await core.calls.tell({
    type: 'denied',
    page: pageOf(denied.document.gate),
    tool: answer.tool,
    seq: answer.evidence[0],
  });
  await core.holds.inForce();
  return answer;
}

/** Gives the gate's instruction, or nothing where the call runs: that order is an effect, and has been sent. */
export async function decide(
  core: Core,
  document: GateDocument,
  message: Calls,
  admissions: (Admitted | Answer)[],
): Promise<Instruction | undefined> {
  const say = (answer: Json, hold?: string[]): Instruction => ({ do: 'answer', answer, hold });
  if (message.dryRun) return say(dryRun(core, admissions));
  const inadmissible = admissions.find((step) => 'status' in step);
  if (inadmissible) return say(await core.logRefusal(document, inadmissible));

  const steps = admissions.filter((step) => 'ticket' in step);
  const { reply, plan } = await judge(core, document, message, steps);
  const denied = plan.find(({ action }) => action === 'refuse');
  switch (reply?.is) {
    case 'unsettled':
      await settled(core, reply);
      return decide(core, document, message, admissions);
    case 'answer': {
      const answer = await withObjection(core, document.gate, reply.answer, reply.objection);
      await core.holds.inForce();
      return say(answer, reply.hold ? steps.map(({ ticket }) => ticket) : undefined);
    }
    case 'denied':
      return denied && say(await deny(core, denied));
    case 'too_many_pending':
      return say(await core.logRefusal(document, refusal(message.steps[0]?.name ?? '', 'too_many_pending')));
    case 'step_by_step':
      return { do: 'each' };
    default:
      return undefined;
  }
}

export function settled({ calls }: Core, { id }: Extract<Reply, { is: 'unsettled' }>): Promise<void> {
  return calls.until((state) => !isUnsettled(state, id), SETTLING_MS);
}
