import type { Browser } from 'wxt/browser';
import { type FromGate, fromGateSchema, type GateMessage } from '../../protocol/gate-messages';
import type { Instruction, Replacement } from '../../protocol/gate-port';
import { gateRefusal } from '../../protocol/gate-refusals';
import { parseJson } from '../../protocol/json';
import { CONTEXT_TOOL, FIND_TOOL, INVOKE_TOOL, STATUS_TOOL } from '../../protocol/own-tools';
import type { ApprovedResults } from '../calls/approved';
import type { Asks } from '../calls/asks';
import { createPipeline } from '../calls/pipeline';
import { failureAnswer, refusal } from '../calls/refusals';
import { createRuns } from '../calls/runs';
import { getActionStatus, noteUnheard } from '../calls/status';
import type { Core } from '../core';
import type { Connection } from '../ports';
import { staleWithoutTool, updateTools, updateUnguarded } from './catalog';
import type { GateDocument } from './documents';
import { identify } from './identity';
import { sendListing } from './listing';
import { createReplies } from './replies';

/** It is bounded, because a verdict may itself be waiting for the catalog. */
const HEAD_START_MS = 50;

function unchecked(error: unknown): Replacement {
  console.error(error);
  return false;
}

/** Serves the gates. A gate can ask for verdicts on its own document's calls, and nothing else. */
export function createGateServer(
  core: Core,
  asks: Asks,
  approved: ApprovedResults,
  resumed: (tabId: number) => Promise<unknown>,
) {
  const runs = createRuns(core);
  const pipeline = createPipeline(core, runs, asks);

  function setUrl(document: GateDocument, url: string): void {
    if (document.url === url) return;
    document.url = url;
    core.desk.stale((request) => request.internals.documentId === document.id && request.url !== url, 'url_changed');
  }

  async function own(document: GateDocument, { name, input, leaving }: GateMessage<'own'>): Promise<Instruction> {
    if (!core.counters.admit(document.site)) return { do: 'answer', answer: gateRefusal(name, 'too_many_calls') };
    if (name === FIND_TOOL) return (await import('../routing/find')).find(core, document, parseJson(input));
    if (name === CONTEXT_TOOL)
      return { do: 'answer', answer: (await import('../routing/context')).getContext(core, document) };
    const answer =
      name === STATUS_TOOL
        ? await getActionStatus(core.book, document, parseJson(input), leaving)
        : refusal(name, 'no_such_tool');
    return { do: 'answer', answer };
  }

  function instruct(document: GateDocument, message: GateMessage<'call' | 'plan' | 'own'>): Promise<Instruction> {
    const instruction =
      message.type === 'call'
        ? pipeline.call(document, message)
        : message.type === 'plan'
          ? pipeline.plan(document, message)
          : own(document, message);
    return instruction.catch((error) => ({
      do: 'answer',
      answer: failureAnswer('name' in message ? message.name : INVOKE_TOOL, error),
    }));
  }

  return function serve(port: Browser.runtime.Port): Connection | undefined {
    const identity = identify(port.sender);
    if (!identity) return undefined;
    const { document, greet, close } = core.documents.connect(identity, port);
    const { reply, confirm } = createReplies(document);
    let landed: Promise<void> | undefined;
    let verdict: Promise<unknown> | undefined;
    let queue: Promise<unknown> = Promise.resolve();

    /** What this awaits holds up the document's later messages; a verdict does not. */
    async function handle(message: Exclude<FromGate, { type: 'reply' }>): Promise<unknown> {
      if ('url' in message) setUrl(document, message.url);
      switch (message.type) {
        case 'hello':
          greet();
          core.desk.reconcile(document.id, message.held, message.running);
          staleWithoutTool(core, document);
          landed = resumed(document.tabId)
            .then(() => approved.land(document))
            .catch(fail);
          return sendListing(core, document);
        case 'tools':
          // After a restart the whole catalog follows the first call, which should not wait for its analysis.
          await Promise.race([verdict, new Promise((resolve) => setTimeout(resolve, HEAD_START_MS))]);
          verdict = undefined;
          return updateTools(core, document, message).then(reply(message.id));
        case 'shelf':
          Object.assign(document, { routed: message.routed, workingSet: message.workingSet });
          return core.documents.changed(document);
        case 'unguarded':
          return updateUnguarded(core, document, message);
        case 'refused':
          return void pipeline.logRefusal(document, refusal(message.name, message.code)).then(reply(message.id));
        case 'flood':
          return void pipeline.logRefusal(document, gateRefusal(message.name, 'too_many_calls'), {
            count: message.count,
          });
        case 'unheard':
          return void Promise.resolve(landed).then(() => noteUnheard(core.book, document, parseJson(message.input)));
        case 'submitted':
          return approved.isRequest(document, message.call)
            ? approved.submitted(document, message)
            : runs.submitted(document, message);
        case 'result': {
          const finished = approved.isRequest(document, message.call)
            ? approved.finish(document, message)
            : runs.finish(document, message);
          // A reply, even to a result that cannot be placed, keeps the gate from telling it again for ever.
          return void finished.catch(unchecked).then((message.delivered ? confirm : reply)(message.id));
        }
        case 'call':
        case 'plan':
        case 'own': {
          const replied = Promise.all([landed, runs.inspected()])
            .then(() => instruct(document, message))
            .then(reply(message.id));
          if (message.type === 'call') verdict = replied;
        }
      }
    }

    function closed(): void {
      close();
      // A gate that is still there has connected again by now.
      if (core.documents.get(document.id)) return;
      runs.abandon(document);
      approved.documentGone(document.id);
    }

    /** The gate answers for itself whatever it was waiting for, and starts afresh with its next call. */
    function fail(error: unknown): void {
      console.error(error);
      port.disconnect();
      closed();
    }

    return {
      receive(raw) {
        const { data: message, error } = fromGateSchema.safeParse(raw);
        if (!message) fail(error);
        else if (message.type === 'reply') document.answered(message.id, message.value);
        else queue = queue.then(() => document.closed || handle(message)).catch(fail);
      },
      close(): void {
        queue = queue.then(closed);
      },
    };
  };
}
