import type { GateTask } from '../protocol/gate-port';
import { STATUS_TOOL } from '../protocol/own-tools';
import type { FromPage } from '../protocol/page-messages';
import { watchAddress } from './address';
import { createBrowserEvents } from './browser-events';
import { createCalls } from './calls';
import { createCatalog } from './catalog';
import { createCatalogSync } from './catalog-sync';
import { watchDeparture } from './departure';
import { watchForms } from './forms/watch';
import { createHeldInputs } from './held';
import { createHost } from './host';
import { landingResult, type ModelContext, onToolChange } from './model-context';
import type { PageLine } from './page-line';
import { parsed } from './parsed';
import { createRunner, withinLimit } from './runner';
import { servePage } from './site-tools';
import type { Tool } from './tool';
import { createToolList } from './tool-list';
import { createUnguardedWatch } from './unguarded';
import { createWorkerLink } from './worker-link';

/** Joins the parts of one document's gate. Without `page` the document is older than the extension, and is only reported on. */
export function createGate(page?: PageLine) {
  /** Absent while the page has only a polyfill, or no WebMCP. */
  let context: ModelContext | undefined;
  let forms: ReturnType<typeof watchForms> | undefined;
  let hasPolyfill = false;
  const tools = new Map<string, Tool>();
  const link = createWorkerLink({
    connected,
    catalogWanted: () => sync.sendWhole(),
    listing: (listing) => toolList.setListing(listing),
    task,
  });
  const events = createBrowserEvents((name) => !!tools.get(name)?.form);
  const host = createHost(
    () => ({ context, hasPolyfill }),
    events,
    page,
    (...args) => call(...args),
  );
  const toolList = createToolList(tools, host, tellListed);
  const sync = createCatalogSync(tools, link, toolList);
  const catalog = createCatalog(tools, toolList, sync, host, () => context);
  const runner = createRunner(page, link);
  const held = createHeldInputs(current, page, runner);
  const departure = watchDeparture();
  const address = watchAddress(
    (now) => (link.isOpen() || held.tickets().length) && link.tell({ type: 'url', ...now }),
    () => held.tickets().length + runner.tickets().length > 0,
  );
  const { call, callFor, cancel } = createCalls({ address, departure, current, link, sync, toolList, held, runner });
  const unguarded = createUnguardedWatch(toolList, link, departure, !page);
  const serve = page && servePage(page, catalog, call, () => !context);
  let toldListed = '';

  function current(name: string): Tool | undefined {
    forms?.refresh();
    return tools.get(name);
  }

  function tellListed(): void {
    const state = toolList.state();
    const text = state.routed ? JSON.stringify(state) : '';
    if (link.isOpen() && text !== toldListed) link.tell({ type: 'listed', ...state });
    toldListed = text;
  }

  function connected(): void {
    // First, so that a worker which has the greeting knows all that the agent may have read.
    runner.retell();
    const tickets = { held: held.tickets(), running: runner.tickets() };
    const tools = { catalog: sync.digest(), hidden: toolList.hidden() };
    // The reply says only that the worker has finished with it.
    link.askOnce({ type: 'hello', ...address.now(), ...tickets, ...tools }).catch(() => {});
    toldListed = '';
    tellListed();
    sync.restart();
    unguarded.retell();
    page?.send({ type: 'search' });
  }

  async function task(task: GateTask): Promise<unknown> {
    switch (task.do) {
      case 'preview':
        return held.preview(task.ticket, task.staged);
      case 'call':
        return callFor(task.key, task.caller, task);
      case 'cancel':
        return cancel(task.key);
      case 'form':
        return held.checkForm(task.ticket, task.fill);
      case 'correct':
        return held.correct(task.ticket, task.edits);
      case 'available':
        return held.objection(task.ticket);
      case 'probe':
        return runner.objection(current(task.name), task.input);
      case 'read': {
        const tool = current(task.name);
        return tool && sync.isCurrent(task.name) && withinLimit(await tool.run(task.input, { isRepeat: true }));
      }
      case 'execute':
        return void held.execute(task.ticket, task.call, task.staged);
      case 'undo':
        return void held.undo(task.ticket, task.call);
      case 'release':
        return held.release(task.ticket);
      case 'landing':
        await parsed();
        return landingResult();
    }
  }

  const hasNews = () => tools.size > 0 || unguarded.any() || runner.tickets().length > 0;
  const resume = () => hasNews() && connect();

  function connect(): void {
    link.tell();
    if (link.isOpen()) sync.flush();
  }

  addEventListener('pagehide', (event) => {
    if (!event.isTrusted) return;
    link.setHidden(true);
    held.releaseAll();
  });
  addEventListener('pageshow', (event) => {
    if (!event.isTrusted || !event.persisted) return;
    departure.cameBack();
    address.cameBack();
    link.setHidden(false);
    resume();
  });
  document.addEventListener('prerenderingchange', resume);

  return {
    /** An origin-trial token can bring the native API to a page that has a polyfill already. `late`: see `FromPage`. */
    useApi(native: ModelContext | undefined, late: boolean): void {
      hasPolyfill ||= !native;
      if (!native || context) return;
      context = native;
      toolList.remove(STATUS_TOOL);
      forms = page && watchForms(catalog, page, toolList, () => tools.size > 0);
      const adopt = () => forms?.scan(true);
      onToolChange(native, () => unguarded.onChange(native, adopt));
      events.mute(native, () => forms?.retake());
      if (late) unguarded.checkSoon(native, adopt, true);
    },
    /** `always`: connect even with nothing to say, because an outcome may wait for this document. */
    wake(always: boolean): void {
      if (always || hasNews()) connect();
    },
    fromPage(message: FromPage): void {
      // A form that has just been removed frees its name.
      if (message.type === 'register') forms?.refresh();
      if (message.type === 'shadow_form') forms?.scan(true);
      else if (message.type === 'listed' && !context) unguarded.compare(message.names);
      else if (message.type === 'apis') unguarded.setApis(message.isUnwrapped, message.unknown);
      else serve?.(message);
    },
  };
}
