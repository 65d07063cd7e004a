import { browser } from 'wxt/browser';
import type { Call, Request } from '../calls/call';
import { requestsIn } from '../calls/state';
import type { Core } from './core';
import { keepBadge } from './guard/badge';
import { text } from './text';

const NOTIFICATION = 'window ';

const isAsking = (call?: Call) => call?.state.phase === 'pending';

/** The window is in the notification's id, because the panel opens only before any `await`. */
export function openPanelFromNotification(id: string): void {
  browser.sidePanel.open({ windowId: Number(id.slice(NOTIFICATION.length)) }).catch(console.error);
  browser.notifications.clear(id);
}

/** A page that is still to be opened has no tab, and neither has a pairing. */
async function show(title: string, message: string, tabId = -1): Promise<void> {
  const windowId = tabId < 0 ? (await browser.windows.getLastFocused()).id : (await browser.tabs.get(tabId)).windowId;
  await browser.notifications.create(NOTIFICATION + windowId, {
    type: 'basic',
    iconUrl: '/icon/128.png',
    title,
    message,
  });
}

function notify({ page: { tabId, place }, tool }: Request): Promise<void> {
  // The operating system keeps a history of notifications.
  const message = browser.extension.inIncognitoContext
    ? text('notification_private')
    : text('notification_message', [tool, URL.parse(place.topOrigin)?.host || place.topOrigin]);
  return show(text('notification_title'), message, tabId);
}

async function clearNotifications(): Promise<void> {
  for (const id of Object.keys(await browser.notifications.getAll())) browser.notifications.clear(id);
}

/** Tells the person, outside the panel, that a request waits or that a tab is not guarded. */
export function drawAttention(core: Core): void {
  const { calls } = core;
  const asking = () => requestsIn(calls.state()).filter(isAsking);
  let count = asking().length;
  let pairings = 0;
  const showCount = keepBadge(core, count);

  function recount(): void {
    const now = asking().length + pairings;
    if (now === count) return;
    count = now;
    showCount(count);
    if (!count) clearNotifications();
  }

  calls.onRequestChange((before) => {
    for (const request of asking().filter(({ seq }) => !isAsking(before.calls.get(seq))))
      notify(request).then(
        () => (count ? undefined : clearNotifications()),
        () => {},
      );
    recount();
  });

  core.changes.addEventListener('state', () => {
    const before = pairings;
    pairings = core.agents.pairings().length;
    if (pairings > before) show(text('notification_pairing'), text('notification_private')).catch(() => {});
    recount();
  });
}
