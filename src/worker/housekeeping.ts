import { browser } from 'wxt/browser';
import { endingOf, type Request } from '../approvals/request';
import type { ApprovedResults } from './calls/approved';
import type { Asks } from './calls/asks';
import { isDeniedNow } from './calls/recheck';
import type { Core } from './core';
import { wake } from './gates/documents';
import { rejudge, sendListing } from './gates/listing';
import { wakeAllGates } from './injection';

export const ALARMS = { due: 'due', hourly: 'hourly' };

/** What follows from a change of requests, rules or tabs, or from time passing. */
export function keepHouse(core: Core, asks: Asks, approved: ApprovedResults, watchTabs: (on: boolean) => void) {
  const { book, desk, documents, memory } = core;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let scheduled: number | undefined;

  /** The timer is exact; the alarm wakes a worker that has stopped. */
  function sweep(): void {
    const due = Math.min(desk.sweep() ?? Infinity, core.sites.sweep() ?? Infinity);
    watchTabs(book.all().some(({ internals }) => internals.collectedAt === undefined));
    if (due === scheduled || due === Infinity) return;
    scheduled = due;
    clearTimeout(timer);
    timer = setTimeout(tick, Math.min(due - Date.now(), 2 ** 31 - 1));
    browser.alarms.create(ALARMS.due, { when: due });
  }

  function tick(): void {
    scheduled = undefined;
    sweep();
  }

  /** Gives the status tool to whichever document now stands where an outcome waits. */
  function offerOutcomes(tabId: number): void {
    const waiting = book
      .all()
      .filter((request) => request.tabId === tabId && request.internals.collectedAt === undefined);
    for (const frameId of new Set(waiting.map(({ internals }) => internals.frameId)))
      wake(tabId, 'connect', { frameId });
  }

  /** No agent can collect these any more. */
  function tabClosed(tabId: number): void {
    for (const request of book.all()) if (request.tabId === tabId) book.collect(request);
  }

  async function release({ tabId, internals }: Request): Promise<void> {
    (await documents.reach(tabId, internals.documentId))?.ask({ do: 'release', ticket: internals.ticket });
  }

  function afterEnding(request: Request): void {
    const status = endingOf(request)?.status;
    if (status === 'REJECTED') memory.noteEnding(request.internals.key, 'rejected');
    else if (status !== 'EXPIRED' && status !== 'APPROVAL_STALE') memory.noteEnding(request.internals.key, 'ran');
    // The gate has let go of an input that it ran, and keeps the site's undo.
    if (request.internals.startedAt === undefined || status === 'FAILED') release(request);
    if (documents.get(request.internals.documentId)) return;
    browser.tabs.get(request.tabId).then(
      () => offerOutcomes(request.tabId),
      () => tabClosed(request.tabId),
    );
  }

  let isSweepDue = false;
  book.onChange((request, before) => {
    if (before && !endingOf(before) && endingOf(request)) afterEnding(request);
    if (request.undo === 'offered' && !book.get(request.id)) release(request);
    if (isSweepDue) return;
    isSweepDue = true;
    queueMicrotask(() => {
      isSweepDue = false;
      sweep();
      for (const document of documents.all()) sendListing(core, document);
    });
  });

  function policyChanged(): void {
    desk.stale((request) => isDeniedNow(core, request), 'policy_denies');
    for (const document of documents.all()) {
      rejudge(core, document, document.tools.keys());
      sendListing(core, document);
      documents.changed(document);
    }
    wakeAllGates();
    sweep();
  }
  core.rulebook.onChange(policyChanged);
  core.changes.addEventListener('sites', policyChanged);

  /** Finds out what became of the documents whose requests the last worker left open. */
  async function resume(request: Request): Promise<void> {
    const document = await documents.reach(request.tabId, request.internals.documentId);
    if (!document) approved.documentGone(request.internals.documentId);
    else if (request.preview.source === 'loading') {
      book.update(request.id, {}, { quiet: undefined });
      await asks.addPreview(document, request);
    }
  }

  sweep();
  desk.resume();
  const resuming = book
    .all()
    .filter((request) => !endingOf(request) || request.undo === 'offered')
    .map((request) => ({ tabId: request.tabId, done: resume(request) }));

  return {
    /** A new page may connect before its predecessor is known to be gone. */
    resumed: (tabId: number) => Promise.all(resuming.map((entry) => entry.tabId === tabId && entry.done)),
    tick,
    tabClosed,
    tabChanged: offerOutcomes,
    async hourly(): Promise<void> {
      const open = new Set((await browser.tabs.query({})).map(({ id = -1 }) => id));
      const keys = new Set([...open].map(memory.tabKey));
      memory.keepTabs(open);
      await core.grants.sweep((tab) => keys.has(tab));
      await core.upkeep.sweep();
      await core.pins.sweep();
    },
  };
}
