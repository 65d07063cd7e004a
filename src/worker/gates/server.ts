import type { Browser } from 'wxt/browser';
import { isUnderWay } from '../../calls/call';
import { needsItsPage } from '../../calls/documents';
import { failureOfReturned } from '../../protocol/failure';
import { type FromGate, fromGateSchema, type GateMessage } from '../../protocol/gate-messages';
import type { Instruction } from '../../protocol/gate-port';
import { gateRefusal } from '../../protocol/gate-refusals';
import { parseJson } from '../../protocol/json';
import { INVOKE_TOOL } from '../../protocol/own-tools';
import { refusal } from '../../protocol/refusals';
import { admit, decide } from '../calls/pipeline';
import { failureAnswer } from '../calls/refusal-log';
import { takeBegun, takeResult, takeSubmitted, takeUndone } from '../calls/results';
import { noteUnheard } from '../calls/status';
import type { Core } from '../core';
import { noteUnguarded } from '../guard/unguarded-log';
import type { Connection } from '../ports';
import { asCalledBy } from './caller';
import { openCatalog } from './catalog';
import { addFormScript } from './form-script';
import { connectGate, type GateDocument, pageOf } from './gate';
import { identify } from './identity';
import { sendListing } from './listing';
import { callOwnTool } from './own-tools';

/**
 * Resolves once this worker has heard from the documents that could change an answer in a tab: its own, and any with
 * a call under way, whose result the agent may have read while no worker ran.
 */
function heardFromOthers({ calls, documents }: Core, tabId: number): Promise<unknown> {
  const open = [...calls.state().calls.values()].filter(
    (call) => isUnderWay(call) || (call.page.tabId === tabId && needsItsPage(call)),
  );
  const unheard = open.filter(({ page }) => !calls.state().documents.has(page.documentId));
  return Promise.all(unheard.map(({ page }) => documents.reach(page)));
}

/** Serves one gate. It can ask for verdicts on its own document's calls, and nothing else. */
export function serveGate(core: Core, port: Browser.runtime.Port): Connection | undefined {
  const identity = identify(port.sender);
  if (!identity) return undefined;
  const { calls, documents } = core;
  const gate = connectGate(identity, port);
  const catalog = openCatalog(core, gate);
  /** Messages are handled in order. */
  let messages: Promise<unknown> = catalog.recall().catch(fail);
  const recalled = messages;
  /** So are calls, which wait in a line of their own, since the catalog that they need may come behind them. */
  let questions: Promise<unknown> = Promise.resolve();

  const reply = (id: number) => (value: unknown) => gate.reply(id, value);

  /** The document as it is at this message, or else as soon as it is whole. */
  async function documentNow(): Promise<GateDocument | undefined> {
    const [document] = await Promise.all([documents.whole(gate), heardFromOthers(core, gate.tabId)]);
    return document;
  }

  function instruct(id: number, tool: string, instruction: Promise<Instruction | undefined>): void {
    instruction
      .catch((error): Instruction => ({ do: 'answer', answer: failureAnswer(tool, error) }))
      .then((value) => value && gate.reply(id, value));
  }

  function takeCalls(message: GateMessage<'calls'>): void {
    const found = documentNow();
    const name = message.as === 'plan' ? INVOKE_TOOL : (message.steps[0]?.name ?? '');
    questions = questions.then(async () => {
      const whole = await found;
      if (!whole) return;
      const document = message.caller ? asCalledBy(core, whole, message.caller) : whole;
      if (!document) return fail(new Error('A gate named an agent that the worker had not.'));
      const admissions = admit(core, document, message.steps);
      instruct(
        message.id,
        name,
        admissions.then((admitted) => decide(core, document, message, admitted)),
      );
      await admissions.catch(() => {});
    });
  }

  async function greet({ id, held, running, hidden, catalog: digest }: GateMessage<'hello'>): Promise<void> {
    gate.hidden = new Set(hidden);
    calls.tell({ type: 'greeted', connection: gate.connection, page: pageOf(gate), held, running });
    documents.greeted(gate);
    sendListing(core, gate);
    if (digest && digest === (await recalled)) return void catalog.reopen().then(reply(id), fail);
    if (digest) gate.send({ type: 'catalog_wanted' });
    gate.reply(id, null);
  }

  /** What this awaits holds up the gate's later messages, so it never waits for the gate or for a verdict. */
  async function handle(message: Exclude<FromGate, { type: 'reply' }>): Promise<unknown> {
    if ('visit' in message && (!gate.url || message.visit > gate.visit)) {
      Object.assign(gate, { url: message.url, visit: message.visit });
      if (message.type !== 'hello') calls.tell({ type: 'navigated', page: pageOf(gate) });
    }
    switch (message.type) {
      case 'hello':
        return greet(message);
      case 'tools': {
        const digest = catalog.update(message);
        return message.id === undefined || void Promise.resolve(digest).then(reply(message.id), fail);
      }
      case 'listed':
        Object.assign(gate, { routed: message.routed, workingSet: message.workingSet });
        return documents.changed(gate);
      case 'unguarded':
        return noteUnguarded(core, gate, message);
      case 'refused':
        return void core.logRefusal(gate, refusal(message.name, message.code)).then(reply(message.id));
      case 'flood':
        return void core.logRefusal(gate, gateRefusal(message.name, 'too_many_calls'), { count: message.count });
      case 'calls':
        return takeCalls(message);
      case 'gave_up':
        questions = questions.then(
          () => void calls.tell({ type: 'gave_up', documentId: gate.id, tickets: message.tickets }),
        );
        return;
      case 'own':
        return instruct(
          message.id,
          message.name,
          documentNow().then((document) => document && callOwnTool(core, document, message)),
        );
      case 'unheard':
        return noteUnheard(core, gate, parseJson(message.input));
      case 'form_script':
        return void addFormScript(gate).then(reply(message.id));
      case 'begun':
        return takeBegun(core, gate, message);
      case 'submitted':
        return takeSubmitted(core, gate, message);
      case 'failure': {
        const { id, returned, name, isRead } = message;
        return gate.reply(id, failureOfReturned(returned, { tool: name, isRead })?.kind ?? null);
      }
      case 'undone':
        return void takeUndone(core, gate, message).then(reply(message.id));
      case 'result': {
        const { id, delivered } = message;
        const respond = (value: unknown) => (delivered && value === null ? gate.confirm(id) : gate.reply(id, value));
        return void takeResult(core, gate, message).then(respond, fail);
      }
    }
  }

  async function closed(): Promise<void> {
    documents.changed(gate);
    catalog.forget();
    // At its turn, when every order that came too late for this gate is known.
    await calls.tell(() => ({ type: 'gone', documentId: gate.id, connection: gate.connection, unsent: gate.unsent }));
    documents.remove(gate);
  }

  /** What it said before it closed still counts. */
  function close(): void {
    if (gate.closed) return;
    gate.close();
    messages = messages.then(closed);
  }

  /** The gate answers for itself whatever it was waiting for, and starts afresh with its next call. */
  function fail(error: unknown): void {
    console.error(error);
    port.disconnect();
    close();
  }

  return {
    close,
    receive(raw) {
      const { data: message, error } = fromGateSchema.safeParse(raw);
      if (gate.closed) return;
      if (!message) fail(error);
      else if (message.type === 'reply') gate.answered(message.id, message.value);
      else messages = messages.then(() => handle(message)).catch(fail);
    },
  };
}
