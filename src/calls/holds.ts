// The hold on a site's pages, which keeps an agent from doing by clicks what waits for the person or was refused.
// Whether one is in force follows from its causes, so it cannot outlive them.
import type { HoldView, NoCause, PageHold } from '../protocol/hold';
import { TIMES } from '../protocol/limits';
import { type Call, endingOf, isWaiting, NO_FRAME, type Page, type Request, showing } from './call';
import type { Draft } from './draft';
import type { EventOf } from './events';
import { requestsIn, type State } from './state';

/** A no that still holds the page. `seq` is that of its call. */
type No = { cause: NoCause; tool: string; seq?: number; until: number };

/** It covers its own tab and every tab that comes to the site later. It is kept until all of them know that it is over. */
export type Hold = {
  page: Page;
  /** The tool of its latest cause. */
  tool: string;
  noes: No[];
  /** The other tabs that were on the site when it began. */
  spared?: number[];
  isReleased?: true;
  confirming?: PageHold['confirming'];
  /** How many uses of the page it has logged. */
  logged: number;
};

/** Later ones are only counted on the card, so that an agent that keeps trying cannot flood the log. */
const MOST_LOGGED = 20;
const MOST_NOES = 20;

const keyOf = ({ tabId, site }: Page) => `${tabId} ${site}`;

function waitingIn(state: State, { page }: Hold): Request[] {
  return requestsIn(state).filter((request) => isWaiting(request) && keyOf(request.page) === keyOf(page));
}

/** When the last of its causes ends by itself. */
function endOf(state: State, hold: Hold): number {
  return Math.max(
    0,
    ...hold.noes.map(({ until }) => until),
    ...waitingIn(state, hold).map(({ expiresAt }) => expiresAt),
  );
}

export const hasCause = (state: State, hold: Hold) => endOf(state, hold) > 0;

function holdsOn(state: State, site: string): Hold[] {
  return [...state.holds.values()].filter((hold) => hold.page.site === site && hasCause(state, hold));
}

/**
 * Begins a hold or renews it, also after a release, unless the person's own work in the released page may be what has
 * cut a request off. Call it before a new request is put.
 */
export function holdPage(
  draft: Draft,
  { page, tool }: Pick<Call, 'page' | 'tool'>,
  no?: Pick<No, 'cause' | 'seq'>,
): void {
  if (page.frameId === NO_FRAME) return;
  const known = draft.state.holds.get(keyOf(page));
  const { noes = [], spared, isReleased, logged = 0 } = known && hasCause(draft.state, known) ? known : {};
  if (isReleased && no?.cause === 'cut_off') return;
  const added = no ? [{ ...no, tool, until: draft.now + TIMES.holdAfterNo }] : [];
  draft.set('holds', keyOf(page), { page, tool, noes: [...noes, ...added].slice(-MOST_NOES), spared, logged });
}

function change(draft: Draft, changes: (hold: Hold) => Partial<Hold> | false | undefined): void {
  for (const [key, hold] of draft.state.holds) {
    const changed = changes(hold);
    if (changed) draft.set('holds', key, { ...hold, ...changed });
  }
}

function dropNoes(draft: Draft, isOver: (no: No, hold: Hold) => boolean): void {
  change(draft, (hold) => {
    const noes = hold.noes.filter((no) => !isOver(no, hold));
    return noes.length < hold.noes.length && { noes };
  });
}

export const endOldNoes = (draft: Draft) => dropNoes(draft, ({ until }) => until <= draft.now);

/** The person has said yes to that tool after all. */
export function endNoesTo(draft: Draft, { page, tool }: Request): void {
  dropNoes(draft, (no, hold) => no.tool === tool && no.cause !== 'denied' && hold.page.site === page.site);
}

/** Closing a tab drops what waited in it, and is no way round a no. */
export function endCutOffs(draft: Draft, tabId: number): void {
  dropNoes(draft, ({ cause }, { page }) => cause === 'cut_off' && page.tabId === tabId);
}

export const endNoesOn = (draft: Draft, site: string) => dropNoes(draft, (_, { page }) => page.site === site);

export function moveHoldsBack(draft: Draft, ms: number): void {
  change(draft, ({ noes, confirming }) => ({
    noes: noes.map((no) => ({ ...no, until: no.until - ms })),
    confirming: confirming && { ...confirming, until: confirming.until - ms },
  }));
}

/** An approved call has returned, and the site may now ask a question of its own. */
export function awaitConfirmation(draft: Draft, request: Request, anywhere: boolean): void {
  const confirming = { until: draft.now + TIMES.confirmation, anywhere };
  change(draft, ({ page }) => keyOf(page) === keyOf(request.page) && { confirming });
}

export function spareTabs(draft: Draft, { key, tabs }: EventOf<'tabs_spared'>): void {
  change(draft, ({ page, spared }) => keyOf(page) === key && !spared && { spared: tabs });
}

export function liftHolds(draft: Draft, keys: string[]): void {
  draft.deleteWhere('holds', (hold, key) => keys.includes(key) && !hasCause(draft.state, hold));
}

function causesOf(state: State, hold: Hold): number[] {
  return [...hold.noes.flatMap(({ seq }) => seq ?? []), ...waitingIn(state, hold).map(({ seq }) => seq)];
}

function eventOf(state: State, holds: Hold[], { page: { place }, tool }: Hold) {
  const calls = [...new Set(holds.flatMap((hold) => causesOf(state, hold)))];
  return { kind: 'hold', origin: place.origin, top_origin: place.topOrigin, tool, calls } as const;
}

export function release(draft: Draft, site: string): void {
  const holds = holdsOn(draft.state, site).filter(({ isReleased }) => !isReleased);
  const last = holds.at(-1);
  if (last) draft.log({ ...eventOf(draft.state, holds, last), change: 'released' });
  change(draft, (hold) => holds.includes(hold) && { isReleased: true });
}

export function notePageUse(draft: Draft, { site, input, isBlocked }: EventOf<'page_used'>): void {
  const holds = holdsOn(draft.state, site);
  const last = holds.at(-1);
  if (!last) return;
  const event = eventOf(draft.state, holds, last);
  const requests = event.calls.flatMap((seq) => draft.request(seq) ?? []);
  // A person who works in a released page is noted once, and not at every key.
  const isNews = isBlocked || (requests.length ? requests.some(({ pageUse }) => !pageUse?.wasUsed) : !last.logged);
  if (isNews && (last.logged < MOST_LOGGED || !isBlocked)) {
    draft.log({ ...event, change: isBlocked ? 'blocked' : 'used', input });
    draft.set('holds', keyOf(last.page), { ...last, logged: last.logged + 1 });
  }
  for (const request of isNews ? requests : []) {
    const { blocked = 0, wasUsed = false } = request.pageUse ?? {};
    const pageUse = { blocked: blocked + Number(isBlocked), wasUsed: wasUsed || !isBlocked };
    const isSame = isBlocked || endingOf(request) || request.preview.source === 'loading';
    draft.put(isSame ? { ...request, pageUse } : showing(request, { pageUse }));
  }
}

/** What the pages of a tab on that site are to do. `isOn` is false where the person or a pause has set the hold aside. */
export function holdFor(state: State, site: string, tabId: number, isOn: boolean): PageHold | null {
  const holds = holdsOn(state, site);
  if (!holds.length) return null;
  const covers = ({ page, spared, isReleased }: Hold) =>
    !isReleased && (page.tabId === tabId || spared?.includes(tabId) === false);
  const here = [...state.calls.values()].filter(({ page }) => page.tabId === tabId);
  const isActing = (call: Call) =>
    call.kind === 'allowed'
      ? call.state.phase === 'running' && !call.isRecheck
      : ['approved', 'running'].includes(call.state.phase) || ('undo' in call.state && call.state.undo === 'running');
  // The site may ask for a confirmation of its own while an approved call runs.
  const isOpen = here.some((call) => call.kind === 'request' && call.state.phase === 'running');
  return {
    blocks: isOn && !isOpen && holds.some(covers),
    until: Math.max(...holds.map((hold) => endOf(state, hold))),
    scriptsPass: here.some(isActing),
    scriptsLinger: here.some((call) => isActing(call) && !call.readKey),
    confirming: holds.find(({ page }) => page.tabId === tabId)?.confirming,
  };
}

/** One for each site that the person could release. */
export function holdViews(state: State): HoldView[] {
  const views = new Map<string, HoldView>();
  for (const hold of state.holds.values()) {
    const { site, place } = hold.page;
    const no = hold.noes.at(-1);
    if (hold.isReleased || views.get(site)?.cause === 'waiting') continue;
    if (waitingIn(state, hold).length) views.set(site, { site, origin: place.topOrigin, cause: 'waiting' });
    else if (no) views.set(site, { site, origin: place.topOrigin, cause: no.cause, until: no.until });
  }
  return [...views.values()];
}
