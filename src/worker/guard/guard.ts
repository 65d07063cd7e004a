import type { Log } from '../../log/store/writer';
import { type GuardStatus, guardStatus } from '../../protocol/guard-status';
import type { PanelState } from '../../protocol/panel-state';
import type { Database } from '../../store/database';
import { isPaused } from '../calls/assess';
import type { Core } from '../core';
import { type Documents, wake } from '../gates/documents';
import { pause } from '../waiting';
import { inspectAllTabs, type Sighting, sight } from './presence';
import { createSiteAccess } from './site-access';

/** For what a gate reports once it has been woken. */
const REPORT_MS = 150;

export type Guard = ReturnType<typeof createGuard>;

/** Why every call is refused, if it is. */
export function faultOf({ rulebook, fault }: Core): PanelState['fault'] {
  const { managed } = rulebook.policy();
  return managed && 'error' in managed ? 'managed_policy' : fault();
}

/** Gathers the facts for each tab's status. A tab is looked into only when somebody asks, so a page's load costs nothing. */
export function createGuard(db: Database, log: Log, documents: Documents, core: () => Core) {
  const sightings = new Map<number, Sighting>();
  /** The latest look into each tab, while it lasts. */
  const looks = new Map<number, Promise<unknown>>();
  const listeners = new Set<(tabId: number) => void>();
  const access = createSiteAccess(db, log, () => {
    sightings.clear();
    looks.clear();
    core().changes.dispatchEvent(new Event('state'));
  });

  function changed(tabId: number): void {
    for (const listener of listeners) listener(tabId);
  }

  async function find(tabId: number): Promise<Sighting> {
    const [isWoken] = await Promise.all([wake(tabId, 'report'), access.known()]);
    const [sighting] = await Promise.all([
      access.isOn() ? sight(tabId) : ({ presence: 'unknown' } as const),
      isWoken && pause(REPORT_MS),
    ]);
    return sighting;
  }

  /** Forgets what was seen of a tab, which may have moved on, and looks again. */
  function look(tabId: number): Promise<unknown> {
    const looking: Promise<unknown> = find(tabId).then((sighting) => {
      if (looks.get(tabId) !== looking) return looks.get(tabId);
      looks.delete(tabId);
      sightings.set(tabId, sighting);
      return changed(tabId);
    });
    looks.set(tabId, looking);
    if (sightings.delete(tabId)) changed(tabId);
    return looking;
  }

  function statusOf(tabId: number): GuardStatus {
    const gates = documents.gates().filter((gate) => gate.tabId === tabId);
    const { presence = 'unknown', origin } = sightings.get(tabId) ?? {};
    const top = origin ? [{ place: { origin, topOrigin: origin, frame: 'top' as const } }] : [];
    return guardStatus({
      hasSiteAccess: access.isOn(),
      isRefusing: !!faultOf(core()),
      presence,
      isPaused: [...top, ...gates].some((page) => isPaused(core(), page)),
      unguarded: gates.flatMap(({ unguarded }) => unguarded),
    });
  }

  documents.onChange(({ tabId, frameId, id, closed }) => {
    // The page that was seen has gone, or another has come.
    if (frameId === 0 && closed === (id === sightings.get(tabId)?.documentId)) sightings.delete(tabId);
    changed(tabId);
  });

  return {
    access,
    look,
    statusOf,
    /** Looks into a tab unless that has been done. */
    lookOnce: (tabId: number) => void (sightings.has(tabId) || looks.has(tabId) || look(tabId)),
    /** For what one tab alone changes. Site access and faults are announced as `state`, and pauses as `sites`. */
    onChange: (listener: (tabId: number) => void) => void listeners.add(listener),
    /** Pages that loaded without access stay unguarded when it comes back, so they are searched for tools. */
    accessGained: () => Promise.all([access.check(), inspectAllTabs()]),
  };
}
