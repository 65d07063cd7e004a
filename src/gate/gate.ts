import type { GateTask } from '../protocol/gate-port';
import { STATUS_TOOL } from '../protocol/own-tools';
import type { FromPage } from '../protocol/page-messages';
import { createCalls } from './calls';
import { createCatalog } from './catalog';
import { createCatalogSync } from './catalog-sync';
import { watchDeparture } from './departure';
import { watchForms } from './forms/watch';
import { createHeldInputs } from './held';
import { createHost } from './host';
import { landingResult, type ModelContext, muteActivation, onToolChange } from './model-context';
import type { PageLine } from './page-line';
import { createRunner, withinLimit } from './runner';
import { createShelf } from './shelf';
import { servePage } from './site-tools';
import type { Tool } from './tool';
import { createUnguardedWatch } from './unguarded';
import { createWorkerLink } from './worker-link';

function parsed(): Promise<unknown> | undefined {
  if (document.readyState !== 'loading') return undefined;
  return new Promise((resolve) => document.addEventListener('DOMContentLoaded', resolve));
}

/** Joins the parts of one document's gate. Without `page` the document is older than the extension, and is only reported on. */
export function createGate(page?: PageLine) {
  /** Absent while the page has only a polyfill, or no WebMCP. */
  let context: ModelContext | undefined;
  let forms: ReturnType<typeof watchForms> | undefined;
  let hasPolyfill = false;
  const tools = new Map<string, Tool>();
  const link = createWorkerLink({ connected, listing: (listing) => shelf.setListing(listing), task });
  const host = createHost(
    () => ({ context, hasPolyfill }),
    page,
    (name, input, signal) => call(name, input, signal),
  );
  const shelf = createShelf(tools, host, tellShelf);
  const sync = createCatalogSync(tools, link, shelf);
  const catalog = createCatalog(tools, shelf, sync, host);
  const runner = createRunner(page, link);
  const held = createHeldInputs(current, page, runner);
  const departure = watchDeparture();
  const call = createCalls({ departure, current, link, sync, shelf, held, runner });
  const unguarded = createUnguardedWatch(shelf, link, departure, !page);
  const serve = page && servePage(page, catalog, call, () => !context);
  let toldShelf = '';

  function current(name: string): Tool | undefined {
    forms?.refresh();
    return tools.get(name);
  }

  function tellShelf(): void {
    const state = shelf.state();
    const text = state.routed ? JSON.stringify(state) : '';
    if (link.isOpen() && text !== toldShelf) link.tell({ type: 'shelf', ...state });
    toldShelf = text;
  }

  function connected(): void {
    link.tell({ type: 'hello', url: location.href, held: held.tickets(), running: [...runner.running] });
    toldShelf = '';
    tellShelf();
    sync.restart();
    unguarded.retell();
    runner.retell();
  }

  async function task(task: GateTask): Promise<unknown> {
    switch (task.do) {
      case 'preview':
        return held.preview(task.ticket);
      case 'available':
        return held.objection(task.ticket);
      case 'probe':
        return runner.objection(current(task.name), task.input);
      case 'sync':
        return sync.drained();
      case 'read': {
        const tool = current(task.name);
        return tool && sync.isCurrent(task.name) && withinLimit(await tool.run(task.input, {}));
      }
      case 'execute':
        return void held.execute(task.ticket, task.call, task.staged);
      case 'undo':
        return held.undo(task.ticket);
      case 'release':
        return held.release(task.ticket);
      case 'landing':
        await parsed();
        return landingResult();
    }
  }

  const hasNews = () => tools.size > 0 || unguarded.any() || runner.running.size > 0;
  const resume = () => hasNews() && link.tell();
  addEventListener('pagehide', (event) => {
    if (!event.isTrusted) return;
    link.setHidden(true);
    held.releaseAll();
  });
  addEventListener('pageshow', (event) => {
    if (!event.isTrusted || !event.persisted) return;
    departure.cameBack();
    link.setHidden(false);
    resume();
  });
  document.addEventListener('prerenderingchange', resume);
  Reflect.get(window, 'navigation')?.addEventListener('currententrychange', () => {
    if (link.isOpen() || held.tickets().length) link.tell({ type: 'url', url: location.href });
  });

  return {
    /** An origin-trial token can bring the native API to a page that has a polyfill already. `late`: see `FromPage`. */
    useApi(native: ModelContext | undefined, late: boolean): void {
      hasPolyfill ||= !native;
      if (!native || context) return;
      context = native;
      shelf.remove(STATUS_TOOL);
      forms = page && watchForms(catalog, page, () => tools.size > 0);
      const adopt = () => forms?.scan(true);
      muteActivation(native, (name) => !!tools.get(name)?.readForm);
      onToolChange(native, () => unguarded.onChange(native, adopt));
      // Not otherwise: on some versions a `getTools()` before any registration made later ones hang.
      if (late) unguarded.checkSoon(native, adopt, true);
    },
    /** `always`: connect even with nothing to say, because an outcome may wait for this document. */
    wake: (always: boolean) => (always ? link.tell() : resume()),
    fromPage(message: FromPage): void {
      if (message.type === 'listed' && !context) unguarded.compare(message.names, message.late);
      else serve?.(message);
    },
  };
}
