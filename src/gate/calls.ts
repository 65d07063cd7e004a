import type { GateMessage, Report } from '../protocol/gate-messages';
import type { Instruction } from '../protocol/gate-port';
import { gateRefusal } from '../protocol/gate-refusals';
import { isDeeperThan, isObject, parseJson } from '../protocol/json';
import { isLargerThan, LIMITS, TIMES } from '../protocol/limits';
import { INVOKE_TOOL, STATUS_TOOL } from '../protocol/own-tools';
import { type Returned, reportsFailure } from '../protocol/report';
import { RESERVED_PREFIX } from '../protocol/tool';
import type { CatalogSync } from './catalog-sync';
import type { Departure } from './departure';
import type { HeldInputs } from './held';
import { type Invocation, readInvocation } from './invocation';
import type { Runner } from './runner';
import type { Shelf } from './shelf';
import { createThrottle } from './throttle';
import type { Tool } from './tool';
import { LinkError, type WorkerLink } from './worker-link';

type Parts = {
  current(name: string): Tool | undefined;
  link: WorkerLink;
  sync: CatalogSync;
  shelf: Shelf;
  held: HeldInputs;
  runner: Runner;
  departure: Departure;
};

type Run = Extract<Instruction, { do: 'run' }>;

/** What the agent gets. `own` marks an answer of Hatchway's, as against the site's value. */
type Delivery = Returned & { own?: true };

const answer = (value: unknown): Delivery => ({ kind: 'json', text: JSON.stringify(value), own: true });

/** Takes an agent's call from the input to what the agent gets back. */
export function createCalls({ current, link, sync, shelf, held, runner, departure }: Parts) {
  const throttle = createThrottle(link);

  async function refuse(name: string, code: GateMessage<'refused'>['code']): Promise<Delivery> {
    return answer(await throttle.inTurn(() => link.ask({ type: 'refused', name, code })));
  }

  async function deliver(name: string, ticket: string, { call, inspect }: Run, report: Report, late?: boolean) {
    const isSiteValue = 'text' in report || report.kind === 'undefined' || report.kind === 'threw';
    // Without waiting, the value gets out even if the tool has started a navigation.
    const delivered = isSiteValue && !inspect;
    const told = runner.report(ticket, call, report, { late, delivered });
    if (delivered) return report;
    const replacement = await told.catch(() => undefined);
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
  async function decide(steps: Invocation['steps'], ask: (tickets: string[]) => Promise<Instruction>) {
    const tickets = steps.map(({ name, input }) => held.hold(name, input));
    let keep: string[] = [];
    try {
      const instruction = await ask(tickets);
      if (instruction.do === 'answer') keep = instruction.hold ?? [];
      return instruction;
    } finally {
      for (const ticket of tickets) if (!keep.includes(ticket)) held.release(ticket);
    }
  }

  async function callTool(name: string, input: string, invoked: boolean, signal?: AbortSignal): Promise<Delivery> {
    let judged: string | undefined;
    let ticket = '';
    const before = () => {
      judged = current(name)?.text;
      sync.sendNow([name]);
    };
    const instruction = await throttle.inTurn(() =>
      decide([{ name, input }], ([given = '']) => {
        ticket = given;
        const synced = link.isOpen() && !sync.drained();
        return link.ask({ type: 'call', ticket, name, input, url: location.href, invoked, synced }, { before });
      }),
    );
    if (instruction.do !== 'run') return answer('answer' in instruction && instruction.answer);

    runner.running.add(ticket);
    shelf.called(name);
    const verdict = current(name)?.definition.hooks?.available && (await runner.objection(current(name), input));
    const tool = current(name);
    let report: Report;
    if (!tool || tool.text !== judged) report = { kind: 'stale', cause: tool ? 'definition_changed' : 'tool_gone' };
    else
      report = verdict ? { kind: 'unavailable', verdict } : await runner.run(tool, input, instruction.call, { signal });
    return deliver(name, ticket, instruction, report, signal?.aborted);
  }

  /** A plan in which no step asks: each is a call like any other, and the first that does not succeed ends it. */
  async function callEach(steps: Invocation['steps'], signal?: AbortSignal): Promise<Delivery> {
    const results: unknown[] = [];
    let stopped = false;
    for (const { name, input } of steps) {
      if (stopped || signal?.aborted) {
        results.push({ name, ran: false });
        continue;
      }
      const delivery = await guarded(name, () => callTool(name, input, true, signal));
      const value = delivery.kind === 'json' ? parseJson(delivery.text) : 'text' in delivery ? delivery.text : null;
      stopped = !!delivery.own || delivery.kind === 'threw' || reportsFailure(value);
      if (delivery.kind === 'threw') results.push({ name, status: 'FAILED', error: delivery.message });
      else results.push(delivery.own && isObject(value) ? { name, ...value } : { name, ran: true, result: value });
    }
    return answer({ steps: results, ...(stopped && { isError: true }) });
  }

  async function invoke({ steps, plan, dryRun }: Invocation, signal?: AbortSignal): Promise<Delivery> {
    const [first] = steps;
    if (first && !plan && !dryRun) return callTool(first.name, first.input, true, signal);
    const before = () => sync.sendNow(steps.map((step) => step.name));
    const instruction = await throttle.inTurn(() =>
      decide(steps, (tickets) => {
        const ticketed = steps.map((step, index) => ({ ...step, ticket: tickets[index] ?? '' }));
        return link.ask({ type: 'plan', steps: ticketed, dryRun, url: location.href }, { before });
      }),
    );
    return instruction.do === 'answer' ? answer(instruction.answer) : callEach(steps, signal);
  }

  async function callOwn(name: string, input: string): Promise<Delivery> {
    const ask = () =>
      link.ask<Instruction>(
        { type: 'own', name, input, url: location.href, leaving: departure.isLeaving() },
        { extraMs: TIMES.longestStatusWait },
      );
    // A status call may wait for long, and must not take a call's turn. The others read the whole catalog.
    const instruction = await (name === STATUS_TOOL
      ? departure.unlessLeaving(ask())
      : throttle.inTurn(async () => {
          link.tell();
          await sync.drained();
          return ask();
        }));
    if (!instruction) {
      // The browser never answers a call that is still pending when its document goes.
      link.tell({ type: 'unheard', input });
      return answer({ ...gateRefusal(name, 'page_leaving'), approval_id: JSON.parse(input).approval_id });
    }
    if (instruction.do !== 'answer') throw new LinkError('worker_unreachable');
    if (instruction.workingSet) shelf.setWorkingSet(instruction.workingSet);
    return answer(instruction.answer);
  }

  async function guarded(name: string, work: () => Promise<Delivery>): Promise<Delivery> {
    try {
      return await work();
    } catch (error) {
      return answer(gateRefusal(name, error instanceof LinkError ? error.code : 'worker_unreachable'));
    }
  }

  return function call(name: string, value: unknown, signal?: AbortSignal): Promise<Returned> {
    return guarded(name, async () => {
      if (!throttle.admit(name)) return answer(gateRefusal(name, 'too_many_calls'));
      if (shelf.isRetired(name)) return refuse(name, 'tool_retired');
      const invocation = name === INVOKE_TOOL;
      // The worker checks each step's own depth; this keeps `JSON.stringify` off the end of the stack.
      if (isDeeperThan(value, LIMITS.inputDepth + (invocation ? 3 : 0))) return refuse(name, 'input_too_deep');
      const input = JSON.stringify(value) ?? '{}';
      if (isLargerThan(input, LIMITS.inputBytes)) return refuse(name, 'input_too_large');
      if (!invocation)
        return name.startsWith(RESERVED_PREFIX) ? callOwn(name, input) : callTool(name, input, false, signal);
      const read = readInvocation(value);
      return read ? invoke(read, signal) : refuse(name, 'bad_invocation');
    });
  };
}
