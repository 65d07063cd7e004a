// What earlier calls leave behind for later ones: flags, reads, fingerprints and counts.
import type { SavedFingerprints } from '../analyzers/carried/store';
import type { Counter } from '../policy/conditions';
import { grantEnd } from '../policy/grant';
import type { Card } from '../protocol/card';
import type { Json } from '../protocol/json';
import type { Call, Request } from './call';
import type { Draft } from './draft';
import type { EventOf, Exposure } from './events';
import { confidenceOf, type Tab } from './state';

const MOST = { tabs: 100, reads: 20, recent: 10, earlier: 1000, times: 100_000 };
const DAY = 86_400_000;

function dropTabs(draft: Draft, isGone: (tabId: number) => boolean): void {
  draft.deleteWhere('tabs', (_tab, tabId) => isGone(tabId));
  draft.deleteWhere('reads', ({ tabId }) => isGone(tabId));
}

function changeTab(draft: Draft, tabId: number, changes: Partial<Tab>): void {
  const { tabs } = draft.state;
  // Dropping a flag would let a call through that should ask.
  const isSpare = ([, tab]: [number, Tab]) => !tab.flags.length && !tab.hasBadge;
  const spare = tabs.size >= MOST.tabs && !tabs.has(tabId) && [...tabs].find(isSpare);
  if (spare) dropTabs(draft, (other) => other === spare[0]);
  draft.set('tabs', tabId, { flags: [], recent: [], ...tabs.get(tabId), ...changes });
}

export function noteCalled(draft: Draft, { page: { tabId }, tool }: Call): void {
  const recent = draft.state.tabs.get(tabId)?.recent ?? [];
  if (recent[0] !== tool)
    changeTab(draft, tabId, { recent: [tool, ...recent.filter((other) => other !== tool)].slice(0, MOST.recent) });
}

export function noteBadge(draft: Draft, { tabId, hasBadge }: EventOf<'badge_drawn'>): void {
  if (!!draft.state.tabs.get(tabId)?.hasBadge !== hasBadge) changeTab(draft, tabId, { hasBadge });
}

export function noteExposure(draft: Draft, { page: { tabId } }: Call, { flag, fingerprints }: Exposure): void {
  if (fingerprints?.length)
    draft.set('fingerprints', Math.max(0, ...draft.state.fingerprints.keys()) + 1, fingerprints);
  if (!flag) return;
  // An earlier flag that is no graver says nothing more, since no approval can clear this one and leave that one.
  const graver = draft.state.tabs.get(tabId)?.flags.filter((other) => confidenceOf(other) > confidenceOf(flag)) ?? [];
  changeTab(draft, tabId, { flags: [...graver, flag] });
}

/** Only the flags that the request's card was made with: the person has seen no later one. */
export function clearFlags(draft: Draft, { page: { tabId }, flagsSeen }: Request): void {
  const flags = draft.state.tabs.get(tabId)?.flags;
  if (flags && flagsSeen.length)
    changeTab(draft, tabId, { flags: flags.filter(({ call }) => !flagsSeen.includes(call)) });
}

export function mergeFingerprints(draft: Draft, fingerprints: SavedFingerprints): void {
  draft.deleteWhere('fingerprints', () => true);
  draft.set('fingerprints', 1, fingerprints);
}

/** Deletes the oldest row of those given, if there are more than `most`. */
function trim(draft: Draft, table: 'reads' | 'earlier', rows: [string, { seq: number }][], most: number): void {
  if (rows.length > most) draft.set(table, rows.reduce((a, b) => (a[1].seq < b[1].seq ? a : b))[0]);
}

export function noteRead(draft: Draft, { seq, readKey, tool, input, page }: Call, result: Json): void {
  if (!readKey) return;
  const { tabId, place } = page;
  draft.set('reads', readKey, { seq, tabId, origin: place.origin, tool, input, result, at: draft.now });
  const ofTab = [...draft.state.reads].filter(([, read]) => read.tabId === tabId);
  trim(draft, 'reads', ofTab, MOST.reads);
}

export function noteEarlier(draft: Draft, { key, seq }: Request, came: Card['earlier']): void {
  if (!came) return;
  draft.set('earlier', key, { seq, came });
  trim(draft, 'earlier', [...draft.state.earlier], MOST.earlier);
}

export function countCall(draft: Draft, counters: Counter[]): void {
  for (const { key, periodMs } of counters) {
    const live = draft.state.tallies.get(key)?.times.filter((time) => time > draft.now - periodMs) ?? [];
    draft.set('tallies', key, { periodMs, times: [...live, draft.now].slice(-MOST.times) });
  }
}

/** A grant that has run out stays for a day, so that a card can say why it did not apply. */
export function keepTabs(draft: Draft, { open, keys }: EventOf<'tabs_listed'>): void {
  dropTabs(draft, (tabId) => !open.includes(tabId));
  const yesterday = draft.now - DAY;
  draft.deleteWhere(
    'grants',
    (grant) =>
      (grant.tab !== undefined && !keys.includes(grant.tab)) ||
      (grant.givenAt < yesterday && grantEnd(grant, yesterday)),
  );
}
