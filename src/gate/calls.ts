import type { GateMessage, Report } from '../protocol/gate-messages';
import type { Caller, Instruction } from '../protocol/gate-port';
import { gateRefusal } from '../protocol/gate-refusals';
import { isDeeperThan, isObject, parseJson } from '../protocol/json';
import { isLargerThan, LIMITS, TIMES } from '../protocol/limits';
import { INVOKE_TOOL, STATUS_TOOL } from '../protocol/own-tools';
import type { Reply } from '../protocol/page-messages';
import type { Returned } from '../protocol/report';
import { RESERVED_PREFIX } from '../protocol/tool';
import type { Address } from './address';
import type { CatalogSync } from './catalog-sync';
import type { Departure } from './departure';
import { hasFormScript } from './forms/on-demand';
import type { HeldInputs } from './held';
import { type Invocation, readInvocation } from './invocation';
import type { Run, Runner } from './runner';
import { createThrottle } from './throttle';
import type { Given, Tool } from './tool';
import type { ToolList } from './tool-list';
import { LinkError, type Question, type WorkerLink } from './worker-link';

type Parts = {
  current(name: string): Tool | undefined;
  link: WorkerLink;
  sync: CatalogSync;
  toolList: ToolList;
  held: HeldInputs;
  runner: Runner;
  departure: Departure;
  address: Address;
};

/** Who waits for a call. `caller` is set for an agent on `hatchway mcp`. */
type Waiter = { signal?: AbortSignal; caller?: Caller; given?: Given };

type Order = Extract<Instruction, { do: 'run' }>;

/** What the agent gets. */
type Delivery = Reply & { isRead?: boolean };

const answer = (value: unknown): Delivery => ({ kind: 'json', text: JSON.stringify(value), own: true });

/** Takes an agent's call from the input to what the agent gets back. */
export function createCalls({ current, link, sync, toolList, held, runner, departure, address }: Parts) {
  const throttle = createThrottle(link);

  /** The worker has all the tools as they are now before it has the question. `names` are those that it is about. */
  function ask<T>(question: Question, names: string[] = [], extraMs = 0): Promise<T> {
    return link.withRetries(() => {
      sync.flush(names);
      return link.askOnce<T>(question, extraMs);
    });
  }

  async function refuse(name: string, code: GateMessage<'refused'>['code']): Promise<Delivery> {
    return answer(await throttle.inTurn(() => ask({ type: 'refused', name, code })));
  }

  async function deliver(name: string, run: Run, { call, inspect }: Order, report: Report, late?: boolean) {
    const isSiteValue = 'text' in report || report.kind === 'undefined' || report.kind === 'threw';
    // Without waiting, the value gets out even if the tool has started a navigation.
    const delivered = isSiteValue && !inspect;
    const told = runner.finish(run, { type: 'result', call, report, late, delivered });
    if (delivered) return report;
    const replacement = await told;
    if (replacement && 'answer' in replacement) return answer(replacement.answer);
    if (replacement) {
      const { redacted } = replacement;
      const text = typeof redacted === 'string' ? redacted : JSON.stringify(redacted);
      if (report.kind === 'threw') return { kind: 'threw', name: 'Error', message: text } satisfies Returned;
      return { kind: typeof redacted === 'string' ? 'text' : 'json', text } satisfies Returned;
    }
    if (isSiteValue && replacement === null) return report;
    return answer(
      gateRefusal(name, isSiteValue || report.kind === 'too_large' ? 'result_unchecked' : 'worker_unreachable', [call]),
    );
  }

  /** Holds the inputs while the worker decides, and keeps those that wait for an approval. */
  async function decide({ steps, dryRun }: Omit<Invocation, 'plan'>, as: GateMessage<'calls'>['as'], caller?: Caller) {
    if (!hasFormScript() && steps.some(({ name }) => current(name)?.form)) {
      await ask({ type: 'form_script' });
      if (!hasFormScript()) throw new LinkError('page_not_ready');
    }
    const calls = steps.map((step) => {
      const ticket = held.hold(step.name, step.input);
      return { ...step, ticket, prefilled: held.prefilledOf(ticket) };
    });
    const tickets = calls.map(({ ticket }) => ticket);
    const [ticket = ''] = tickets;
    let keep: string[] = [];
    try {
      const question = { type: 'calls', steps: calls, as, dryRun, caller, ...address.now() } as const;
      const names = steps.map(({ name }) => name);
      const instruction = await ask<Instruction>(question, names);
      if (instruction.do === 'answer') keep = instruction.hold ?? [];
      // In the same turn as its release, so that no greeting finds the ticket neither held nor running.
      const run = instruction.do === 'run' ? runner.take(ticket, instruction.call) : undefined;
      return { instruction, run, judged: held.definitionOf(ticket) };
    } catch (error) {
      if (link.isOpen()) link.tell({ type: 'gave_up', tickets });
      throw error;
    } finally {
      for (const each of tickets) if (!keep.includes(each)) held.release(each);
    }
  }

  async function callTool(
    name: string,
    input: string,
    as: 'call' | 'invoke',
    { signal, caller, given }: Waiter,
  ): Promise<Delivery> {
    const { instruction, run, judged } = await throttle.inTurn(() =>
      decide({ steps: [{ name, input }], dryRun: false }, as, caller),
    );
    if (instruction.do !== 'run' || !run) return answer('answer' in instruction && instruction.answer);

    toolList.called(name);
    const objection = current(name)?.definition.hooks?.available && (await runner.objection(current(name), input));
    const tool = current(name);
    let report: Report;
    if (!tool || tool.text !== judged) report = { kind: 'stale', cause: tool ? 'definition_changed' : 'tool_gone' };
    else
      report = objection ? { kind: 'unavailable', objection } : await runner.run(tool, input, run, { signal, given });
    return { ...(await deliver(name, run, instruction, report, signal?.aborted)), isRead: instruction.isRead };
  }

  /** Why a step's result ends its plan, if it does. A result that the worker could not read does. */
  async function failureOf(name: string, { isRead, ...returned }: Delivery, isLast: boolean) {
    // The browser never answers a call that is still pending when its document goes.
    if (returned.own || !('text' in returned) || (isLast && departure.isLeaving())) return null;
    return ask<string | null>({ type: 'failure', name, isRead, returned }).catch(() => 'result_unchecked');
  }

  /** A plan in which no step asks: each is a call like any other, and the first that does not succeed ends it. */
  async function callEach(steps: Invocation['steps'], waiter: Waiter): Promise<Delivery> {
    const results: unknown[] = [];
    let stopped = false;
    for (const { name, input } of steps) {
      if (stopped || waiter.signal?.aborted) {
        results.push({ name, ran: false });
        continue;
      }
      const delivery = await guarded(name, () => callTool(name, input, 'invoke', waiter));
      const value = delivery.kind === 'json' ? parseJson(delivery.text) : 'text' in delivery ? delivery.text : null;
      const failure = await failureOf(name, delivery, results.length === steps.length - 1);
      stopped = !!delivery.own || delivery.kind === 'threw' || !!failure;
      if (delivery.kind === 'threw') results.push({ name, status: 'FAILED', error: delivery.message });
      else
        results.push(
          delivery.own && isObject(value)
            ? { name, ...value }
            : { name, ran: true, result: value, ...(failure && { reason_code: failure }) },
        );
    }
    return answer({ steps: results, ...(stopped && { isError: true }) });
  }

  async function invoke({ steps, plan, dryRun }: Invocation, waiter: Waiter): Promise<Delivery> {
    const [first] = steps;
    if (first && !plan && !dryRun) return callTool(first.name, first.input, 'invoke', waiter);
    const { instruction } = await throttle.inTurn(() => decide({ steps, dryRun }, 'plan', waiter.caller));
    return instruction.do === 'answer' ? answer(instruction.answer) : callEach(steps, waiter);
  }

  async function callOwn(name: string, input: string): Promise<Delivery> {
    const askOwn = () =>
      ask<Instruction>(
        { type: 'own', name, input, ...address.now(), leaving: departure.isLeaving() },
        [],
        TIMES.longestStatusWait,
      );
    // A status call may wait for long, and must not take a call's turn.
    const instruction = await (name === STATUS_TOOL ? departure.unlessLeaving(askOwn()) : throttle.inTurn(askOwn));
    if (!instruction) {
      // The browser never answers a call that is still pending when its document goes.
      link.tell({ type: 'unheard', input });
      return answer({ ...gateRefusal(name, 'page_leaving'), approval_id: JSON.parse(input).approval_id });
    }
    if (instruction.do !== 'answer') throw new LinkError('worker_unreachable');
    if (instruction.workingSet) toolList.setWorkingSet(instruction.workingSet);
    return answer(instruction.answer);
  }

  async function guarded(name: string, work: () => Promise<Delivery>): Promise<Delivery> {
    try {
      return await work();
    } catch (error) {
      return answer(gateRefusal(name, error instanceof LinkError ? error.code : 'worker_unreachable'));
    }
  }

  function call(name: string, value: unknown, signal?: AbortSignal, given?: Given): Promise<Returned> {
    return guarded(name, async () => {
      if (!throttle.admit(name)) return answer(gateRefusal(name, 'too_many_calls'));
      if (toolList.isRetired(name)) return refuse(name, 'tool_retired');
      const invocation = name === INVOKE_TOOL;
      // The worker checks each step's own depth; this keeps `JSON.stringify` off the end of the stack.
      if (isDeeperThan(value, LIMITS.inputDepth + (invocation ? 3 : 0))) return refuse(name, 'input_too_deep');
      const input = JSON.stringify(value) ?? '{}';
      if (isLargerThan(input, LIMITS.inputBytes)) return refuse(name, 'input_too_large');
      if (!invocation)
        return name.startsWith(RESERVED_PREFIX)
          ? callOwn(name, input)
          : callTool(name, input, 'call', { signal, given });
      const read = readInvocation(value);
      // Without `given`: the browser's options belong to this call, whose input may hold steps that were not let through.
      return read ? invoke(read, { signal }) : refuse(name, 'bad_invocation');
    });
  }

  const cancellers = new Map<string, AbortController>();

  return {
    call,
    cancel: (key: string) => cancellers.get(key)?.abort(),
    /** For a call that the worker brings from a named agent. It has checked the input's size. */
    callFor(key: string, caller: Caller, invocation: Invocation): Promise<Delivery> {
      const cancelling = new AbortController();
      cancellers.set(key, cancelling);
      const work = () => invoke(invocation, { signal: cancelling.signal, caller });
      return guarded(invocation.steps[0]?.name ?? '', work).finally(() => cancellers.delete(key));
    },
  };
}
