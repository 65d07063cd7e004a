// Makes sure that a worker is awake when time passes, or when a tab moves on, while a call depends on it.
import { browser } from 'wxt/browser';
import { isUncollected } from '../calls/call';
import { nextDue } from '../calls/clock';
import { requestsIn } from '../calls/state';
import type { Core } from './core';
import { wake } from './gates/documents';
import { dropCatalogs } from './gates/stored-catalog';

export const ALARMS = { due: 'due', hourly: 'hourly' };

/** Most allowed calls are over long before this, and are spared the cost of watching for them. */
const LONG_CALL_MS = 1000;
const MOST_FINGERPRINT_BATCHES = 200;

/** `watchTabs` says whether a change of a tab should wake a stopped worker. */
export function keepSchedule(core: Core, watchTabs: (on: boolean) => void) {
  const { calls, sites } = core;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let scheduled: number | undefined;
  let isLookDue = false;

  const uncollected = () => requestsIn(calls.state()).filter(isUncollected);

  /** The timer is exact; the alarm wakes a worker that has stopped. */
  function plan(): void {
    const state = calls.state();
    watchTabs(
      uncollected().length + state.holds.size > 0 ||
        [...state.calls.values()].some((call) => call.state.phase !== 'ended'),
    );
    if (state.fingerprints.size > MOST_FINGERPRINT_BATCHES)
      calls.tell(() => ({ type: 'fingerprints_merged', fingerprints: core.carried.toJSON() }));
    const due = Math.min(nextDue(state), sites.sweep() ?? Infinity);
    if (due === scheduled || due === Infinity) return;
    scheduled = due;
    clearTimeout(timer);
    timer = setTimeout(tick, Math.min(due - Date.now(), 2 ** 31 - 1));
    browser.alarms.create(ALARMS.due, { when: due });
  }

  async function tick(): Promise<void> {
    scheduled = undefined;
    if (await calls.tell({ type: 'tick' })) plan();
  }

  calls.onRequestChange(plan);
  calls.onChange(({ holds }) => {
    if (holds !== calls.state().holds) plan();
    if (isLookDue) return;
    isLookDue = true;
    setTimeout(() => {
      isLookDue = false;
      plan();
    }, LONG_CALL_MS);
  });
  core.changes.addEventListener('sites', plan);
  plan();

  return {
    tick,
    tabClosed: (tabId: number) => calls.tell({ type: 'tab_closed', tabId }),
    /** Gives the status tool to whichever document now stands where an outcome waits. */
    tabChanged(tabId: number): void {
      core.holds.tabChanged(tabId);
      const frames = uncollected().flatMap(({ page }) => (page.tabId === tabId ? [page.frameId] : []));
      for (const frameId of new Set(frames)) wake(tabId, 'connect', { frameId });
    },
    async hourly(): Promise<void> {
      const open = (await browser.tabs.query({})).map(({ id = -1 }) => id);
      await calls.tell({ type: 'tabs_listed', open, keys: open.map(core.session.tabKey) });
      await dropCatalogs(core.db, open);
      await core.upkeep.sweep();
      await core.pins.sweep();
    },
  };
}
