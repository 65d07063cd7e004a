// Keeps every tab told of the holds in the state.
import { browser } from 'wxt/browser';
import { type Hold, hasCause, holdFor, holdViews } from '../../calls/holds';
import type { HoldOrder, HoldView } from '../../protocol/hold';
import { siteOf } from '../../protocol/site';
import { createTurns } from '../../store/turns';
import { isPaused } from '../calls/assess';
import type { Core } from '../core';
import { within } from '../waiting';
import { holdNewDocuments } from './new-documents';

type Tab = { id: number; url?: string };

/** A page that is frozen or shows a dialog takes no input either, so nothing waits long for it. */
const TELLING_MS = 500;
const NO_HOLD = 'null';

export type Holds = ReturnType<typeof createHolds>;

/** A document with an opaque origin has no site but its own tab and address. */
function isOn({ page }: Hold, { id, url = '' }: Tab): boolean {
  return siteOf(URL.parse(url)?.origin ?? '') === page.site || (id === page.tabId && url === page.url);
}

export function createHolds(core: () => Core) {
  /** The last order of each tab that has had one from this worker, as text. */
  const told = new Map<number, string>();
  const inTurn = createTurns();
  let isRequired = false;
  let registered: string | undefined;
  let due: Promise<void> | undefined;
  /** The held sites that some tab is on. */
  let open = new Set<string>();

  const all = () => [...core().calls.state().holds];

  async function readPolicy(): Promise<void> {
    const { hold } = await browser.storage.managed.get('hold').catch(() => ({ hold: undefined }));
    if (isRequired === (hold === true)) return;
    isRequired = hold === true;
    core().changes.dispatchEvent(new Event('state'));
  }

  function isSwitchedOn({ site, origin }: Pick<HoldView, 'site' | 'origin'>): boolean {
    const { preferences, sites } = core();
    if (isPaused(core(), { place: { origin, topOrigin: origin, frame: 'top' } })) return false;
    return isRequired || (preferences.current().hold === 'on' && !sites.isNeverHeld(site));
  }

  function orderFor(tab: Tab): HoldOrder {
    const { page } = all().find(([, hold]) => isOn(hold, tab))?.[1] ?? {};
    const isOnHere = !!page && isSwitchedOn({ site: page.site, origin: page.place.topOrigin });
    return { hold: page ? holdFor(core().calls.state(), page.site, tab.id, isOnHere) : null };
  }

  function send(tabId: number, order: HoldOrder, target: { documentId?: string } = {}): Promise<unknown> {
    return within(TELLING_MS, browser.tabs.sendMessage(tabId, order, target));
  }

  function tell(tab: Tab): Promise<unknown> | undefined {
    const order = orderFor(tab);
    const text = JSON.stringify(order.hold);
    const isConcerned = told.has(tab.id) || all().some(([, hold]) => isOn(hold, tab));
    if (!isConcerned || told.get(tab.id) === text) return undefined;
    told.set(tab.id, text);
    return send(tab.id, order);
  }

  async function register(): Promise<void> {
    const state = core().calls.state();
    const sites = [...new Set(all().flatMap(([, hold]) => (hasCause(state, hold) ? hold.page.site : [])))].sort();
    const held = inForceNow().map(({ site }) => site);
    const text = JSON.stringify([sites, held]);
    if (registered !== text) await holdNewDocuments(sites, held).catch(console.error);
    registered = text;
  }

  async function catchUp(): Promise<void> {
    due = undefined;
    const { calls } = core();
    const [found] = await Promise.all([browser.tabs.query({}), readPolicy()]);
    const tabs = found.flatMap(({ id, url }) => (id === undefined ? [] : { id, url }));
    const spared = all()
      .filter(([, hold]) => !hold.spared)
      .map(([key, hold]) => {
        const others = tabs.filter((tab) => tab.id !== hold.page.tabId && isOn(hold, tab));
        return calls.tell({ type: 'tabs_spared', key, tabs: others.map(({ id }) => id) });
      });
    await Promise.all(spared);
    const before = [...open].join();
    open = new Set(all().flatMap(([, hold]) => (tabs.some((tab) => isOn(hold, tab)) ? hold.page.site : [])));
    if ([...open].join() !== before) core().changes.dispatchEvent(new Event('state'));
    const over = all().flatMap(([key, hold]) => (hasCause(calls.state(), hold) ? [] : key));
    await Promise.all([...tabs.map(tell), register()]);
    for (const [id, text] of told) if (text === NO_HOLD || !tabs.some((tab) => tab.id === id)) told.delete(id);
    if (over.length) calls.tell({ type: 'holds_lifted', keys: over });
  }

  /** Resolves once every page knows of the holds as they are now. */
  function inForce(): Promise<void> | undefined {
    if (!core().calls.state().holds.size && !told.size) return undefined;
    due ??= inTurn(catchUp).catch(console.error);
    return due;
  }

  function inForceNow(): HoldView[] {
    return holdViews(core().calls.state()).filter(isSwitchedOn);
  }

  return {
    inForce,
    /** Without those of sites that no tab is on, where there is no page to release. */
    views: () => inForceNow().filter(({ site }) => open.has(site)),
    readPolicy,
    isRequired: () => isRequired,
    /** For an order to run: a held page must first know to let the call's own code through. */
    thenDo(work: () => void): void {
      const telling = inForce();
      if (telling) telling.then(work);
      else work();
    },
    /** A tab has a new document, or an old one back. */
    tabChanged(tabId: number): void {
      if (told.has(tabId)) told.set(tabId, '');
      inForce();
    },
    /** Tells one document, and gives the site whose hold it is under. */
    async answer(tab: Tab, documentId?: string): Promise<string | undefined> {
      await inForce();
      send(tab.id, orderFor(tab), { documentId });
      return all().find(([, hold]) => isOn(hold, tab))?.[1].page.site;
    },
    /** For a document that asks although nothing is held: an earlier worker has left the scripts behind. */
    tidy: () => inTurn(register),
  };
}
