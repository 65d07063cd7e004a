import { browser } from 'wxt/browser';
import type strings from '../../locales/en/extension.json';
import type { Request } from '../approvals/request';
import { isPaused } from './calls/assess';
import type { Core } from './core';
import { wake } from './gates/documents';

type Mark = 'unguarded' | 'paused';

const BADGES = {
  waiting: { color: '#b45309', title: 'badge_waiting' },
  unguarded: { color: '#b91c1c', title: 'badge_unguarded', text: '!' },
  paused: { color: '#4b5563', title: 'badge_paused', text: 'off' },
} as const;

const NOTIFICATION = 'window ';

/** WXT's types know only the keys of a `messages.json` in `public`, and this one is made at build time. */
const text = (key: keyof typeof strings, values?: string | string[]) =>
  browser.i18n.getMessage(key as '@@ui_locale', values);

const isAsking = (request?: Request) => request?.state.phase === 'pending' && !request.internals.quiet;

/** The window is in the notification's id, because the panel opens only before any `await`. */
export function openPanelFromNotification(id: string): void {
  browser.sidePanel.open({ windowId: Number(id.slice(NOTIFICATION.length)) }).catch(console.error);
  browser.notifications.clear(id);
}

async function notify({ tabId, definition, place }: Request): Promise<void> {
  const { windowId } = await browser.tabs.get(tabId);
  // The operating system keeps a history of notifications.
  const message = browser.extension.inIncognitoContext
    ? text('notification_private')
    : text('notification_message', [definition.name, URL.parse(place.topOrigin)?.host || place.topOrigin]);
  const title = text('notification_title');
  await browser.notifications.create(NOTIFICATION + windowId, {
    type: 'basic',
    iconUrl: '/icon/128.png',
    title,
    message,
  });
}

async function clearNotifications(): Promise<void> {
  for (const id of Object.keys(await browser.notifications.getAll())) browser.notifications.clear(id);
}

/** Tells the person, outside the panel, that a request waits or that a tab is not guarded. */
export function drawAttention(core: Core): void {
  const { book, documents, sealed } = core;
  // A tab's own badge hides the common one, so a new worker must know which tabs have one.
  const earlier = sealed.take<number[]>('marks')[0] ?? [];
  const marks = new Map<number, Mark>();
  let count = book.all().filter(isAsking).length;

  function draw(tabId?: number): void {
    const { action } = browser;
    const mark = tabId === undefined ? undefined : marks.get(tabId);
    const { color, title } = BADGES[mark ?? 'waiting'];
    const label = mark === 'unguarded' ? `${count || ''}!` : count ? `${count}` : mark && BADGES[mark].text;
    // For a tab, `null` goes back to the common badge.
    const own = tabId === undefined ? (label ?? '') : mark ? label : null;
    Promise.all([
      action.setBadgeText({ tabId, text: own as string }),
      action.setBadgeBackgroundColor({ tabId, color }),
      action.setTitle({
        tabId,
        title: mark || (count && tabId === undefined) ? text(title, `${count}`) : '',
      }),
    ]).catch(() => tabId !== undefined && marks.delete(tabId));
  }

  // Those tabs may have moved on. A gate that still has cause reports it again.
  for (const tabId of earlier) {
    draw(tabId);
    wake(tabId, 'report');
  }
  if (earlier.length) sealed.saveSoon('marks', () => [...marks.keys()]);

  book.onChange((request, before) => {
    if (isAsking(request) && !isAsking(before))
      notify(request).then(
        () => (count ? undefined : clearNotifications()),
        () => {},
      );
    const now = book.all().filter(isAsking).length;
    if (now === count) return;
    count = now;
    for (const tabId of [undefined, ...marks.keys()]) draw(tabId);
    if (!count) clearNotifications();
  });

  documents.onChange(({ tabId }) => {
    const here = documents.inTab(tabId);
    const isUnguarded = here.some(({ unguarded }) => unguarded.length);
    const mark = isUnguarded ? 'unguarded' : here.some((document) => isPaused(core, document)) ? 'paused' : undefined;
    if (!mark && !marks.has(tabId)) return;
    if (mark) marks.set(tabId, mark);
    else marks.delete(tabId);
    sealed.saveSoon('marks', () => [...marks.keys()]);
    draw(tabId);
  });
}
