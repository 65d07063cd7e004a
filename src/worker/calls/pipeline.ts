import { mayHandOver } from '../../analyzers/risk/arguments';
import type { Request } from '../../approvals/request';
import type { Answer } from '../../protocol/answer';
import type { GateMessage, Step } from '../../protocol/gate-messages';
import type { Instruction } from '../../protocol/gate-port';
import { gateRefusal } from '../../protocol/gate-refusals';
import { isDeeperThan, type Json, parseJson } from '../../protocol/json';
import { LIMITS } from '../../protocol/limits';
import { INVOKE_TOOL } from '../../protocol/own-tools';
import type { Core } from '../core';
import type { GateDocument } from '../gates/documents';
import type { KnownTool } from '../gates/known-tool';
import type { Asks } from './asks';
import { type Assessment, assess, decisionOf, denialOf } from './assess';
import { dryRun } from './dry-run';
import type { Ask } from './new-request';
import { createRefusalLog } from './refusal-log';
import { refusal } from './refusals';
import type { Runs } from './runs';
import { collectAnswer } from './status';

export type Admitted = { tool: KnownTool; input: Json; ticket: string };

/** A call that names another tool must not be judged while the worker has yet to hear of that one. */
async function awaitNamedTools(document: GateDocument, steps: Admitted[]): Promise<void> {
  if (steps.some(({ tool, input }) => mayHandOver(tool.definition, input)) && !(await document.sync()))
    throw new Error("The page's tools could not be read.");
}

/** The one path of every call: limits, analyzers, rules, grant, and then a run, a request or a refusal. */
export function createPipeline(core: Core, runs: Runs, asks: Asks) {
  const { book, counters } = core;
  const logRefusal = createRefusalLog(core.log);
  const say = (answer: Answer, hold?: string[]): Instruction => ({ do: 'answer', answer, hold });

  function admit(document: GateDocument, { name, input: text, ticket }: Step): Admitted | Answer {
    if (!counters.admit(document.site)) return gateRefusal(name, 'too_many_calls');
    const tool = document.tools.get(name);
    const input = parseJson(text);
    if (!tool) return refusal(name, document.withdrawn.has(name) ? 'tool_withdrawn' : 'no_such_tool');
    if (input === undefined) return refusal(name, 'bad_input');
    return isDeeperThan(input, LIMITS.inputDepth) ? refusal(name, 'input_too_deep') : { tool, input, ticket };
  }

  /** An agent that polls by repeating its call gets the request that it made. Its own ticket is kept, if that is it. */
  async function repeatOf(request: Request, tickets: string[]): Promise<Instruction> {
    const isRetry = tickets.includes(request.internals.ticket);
    const answer = await collectAnswer(book, request.plan?.id ?? request.id, true);
    return isRetry ? say(answer, tickets) : say({ ...answer, repeat: true });
  }

  async function refuse(assessment: Assessment, via: 'script' | 'form' | 'invoke'): Promise<Answer> {
    return logRefusal(assessment.document, denialOf(assessment), { decision: decisionOf(core, assessment, via) });
  }

  async function ask(
    document: GateDocument,
    key: string,
    steps: Ask[],
    via: 'script' | 'form' | 'invoke',
    isPlan: boolean,
  ) {
    if (!asks.hasRoom(document.site, steps.length)) {
      return say(
        await logRefusal(document, refusal(steps[0]?.assessment.tool.definition.name ?? '', 'too_many_pending')),
      );
    }
    const opened = await asks.open(document, key, steps, via, isPlan);
    if (!Array.isArray(opened)) return say(opened);
    const id = opened[0]?.plan?.id ?? opened[0]?.id ?? '';
    return say(
      await collectAnswer(book, id, true),
      steps.map(({ ticket }) => ticket),
    );
  }

  async function call(document: GateDocument, message: GateMessage<'call'>): Promise<Instruction> {
    const admitted = admit(document, message);
    if ('status' in admitted) return say(await logRefusal(document, admitted));
    const { tool, input, ticket } = admitted;
    if (message.again) await runs.closeLostTry(ticket);
    if (!message.synced || message.again) await awaitNamedTools(document, [admitted]);
    if (!tool.pin) await core.pins.pin(document, [tool]);
    // The person may just have accepted the change.
    else if (tool.pin.changes.length) await core.pins.settled(document.place.origin);

    // Most calls meet no request at all, and are spared the digest.
    const key = asks.isIdle() ? undefined : asks.keyOf(document, tool, input);
    while (key && asks.whileOpening(key)) await asks.whileOpening(key);
    const repeated = key && book.repeated(key);
    // A form's hidden fields are no part of the call, so on another page the same call may order another thing.
    if (repeated && (!tool.definition.form || repeated.url === document.url)) return repeatOf(repeated, [ticket]);

    const assessment = assess(core, document, tool, input);
    const via = message.invoked ? 'invoke' : tool.definition.form ? 'form' : 'script';
    if (assessment.action === 'run') return runs.start(assessment, via, ticket);
    if (assessment.action === 'refuse') return say(await refuse(assessment, via));
    return ask(document, key ?? asks.keyOf(document, tool, input), [{ assessment, ticket }], via, false);
  }

  /** A plan is refused whole, or waits whole: a step that would run alone must still keep its place. */
  async function plan(document: GateDocument, message: GateMessage<'plan'>): Promise<Instruction> {
    const admissions = message.steps.map((step) => admit(document, step));
    const steps = admissions.filter((step) => 'ticket' in step);
    await awaitNamedTools(document, steps);
    const unpinned = new Set(steps.map(({ tool }) => tool).filter(({ pin }) => !pin));
    if (unpinned.size) await core.pins.pin(document, [...unpinned]);
    if (message.dryRun) return { do: 'answer', answer: dryRun(core, document, admissions) };
    const inadmissible = admissions.find((step) => 'status' in step);
    if (inadmissible) return say(await logRefusal(document, inadmissible));

    const key = core.memory.callKey([
      INVOKE_TOOL,
      ...steps.map(({ tool, input }) => asks.keyOf(document, tool, input)),
    ]);
    while (asks.whileOpening(`${key} 0`)) await asks.whileOpening(`${key} 0`);
    const repeated = book.repeated(`${key} 0`);
    if (repeated)
      return repeatOf(
        repeated,
        steps.map(({ ticket }) => ticket),
      );

    const assessed = steps.map(({ tool, input, ticket }) => ({
      assessment: assess(core, document, tool, input),
      ticket,
    }));
    const denied = assessed.find(({ assessment }) => assessment.action === 'refuse');
    if (denied) return say(await refuse(denied.assessment, 'invoke'));
    if (assessed.every(({ assessment }) => assessment.action === 'run')) return { do: 'each' };
    return ask(document, key, assessed, 'invoke', true);
  }

  return { call, plan, logRefusal };
}
