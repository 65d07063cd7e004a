import { browser } from 'wxt/browser';
import { type GuardStatus, guardStatus, isExposed } from '../../protocol/guard-status';
import type { Core } from '../core';
import { text } from '../text';
import { faultOf } from './guard';

const COLORS = { waiting: '#b45309', alarm: '#b91c1c', paused: '#4b5563' };

/** After a call that may be waiting for this worker. */
const FIRST_DRAW_MS = 300;

function badgeOf(status: GuardStatus, waiting: number) {
  const count = `${waiting || ''}`;
  const { is } = status;
  if (is === 'paused') return { label: count || 'off', color: COLORS.paused, title: text('badge_paused') };
  const alarm = isExposed(status) ? status.is : is === 'refusing' && is;
  if (alarm) return { label: `${count}!`, color: COLORS.alarm, title: text(`badge_${alarm}`) };
  return { label: count, color: COLORS.waiting, title: count && text('badge_waiting', count) };
}

/** For a tab, a label of `null` goes back to the common badge. */
function paint(badge: { label: string | null; color: string; title: string }, tabId?: number): Promise<unknown> {
  const { action } = browser;
  return Promise.all([
    action.setBadgeText({ tabId, text: badge.label as string }),
    action.setBadgeBackgroundColor({ tabId, color: badge.color }),
    action.setTitle({ tabId, title: badge.title }),
  ]);
}

/** For a worker that could not open its database. */
export const paintFault = () => paint(badgeOf({ is: 'refusing' }, 0));

/** Keeps the toolbar button in step with each tab's status. Gives the way to set how many requests it counts. */
export function keepBadge(core: Core, waiting: number): (count: number) => void {
  const { calls, guard } = core;
  /** The tabs with a badge of their own, which hides the common one. So a new worker must know of them. */
  const marked = new Set([...calls.state().tabs].flatMap(([tabId, { hasBadge }]) => (hasBadge ? [tabId] : [])));
  /** Those that were given one since the page loaded keep its colour and title, even without a label. */
  const unmarked = new Set<number>();
  let drawn = '';

  /** The status of a tab of which nothing is known. */
  const common = () =>
    guardStatus({
      hasSiteAccess: guard.access.isOn(),
      isRefusing: !!faultOf(core),
      presence: 'unknown',
      isPaused: false,
      unguarded: [],
    });

  function drawTab(tabId: number): void {
    const [badge, usual] = [badgeOf(guard.statusOf(tabId), waiting), badgeOf(common(), waiting)];
    const hasBadge = badge.title !== usual.title;
    if (!hasBadge && !marked.has(tabId) && !unmarked.has(tabId)) return;
    marked[hasBadge ? 'add' : 'delete'](tabId);
    unmarked[hasBadge ? 'delete' : 'add'](tabId);
    calls.tell({ type: 'badge_drawn', tabId, hasBadge }, { soon: true });
    paint(hasBadge ? badge : { ...usual, label: null }, tabId).catch(() => unmarked.delete(tabId));
  }

  /** A tab without a gate does not say when it moves on, so it is looked into afresh. */
  function drawTabs(): void {
    const gated = new Set(core.documents.gates().map(({ tabId }) => tabId));
    for (const tabId of new Set([...marked, ...unmarked])) {
      if (marked.has(tabId) && !gated.has(tabId)) guard.look(tabId);
      drawTab(tabId);
    }
  }

  async function drawAll(): Promise<void> {
    await guard.access.known();
    const badge = badgeOf(common(), waiting);
    if (drawn === JSON.stringify(badge)) return;
    drawn = JSON.stringify(badge);
    paint(badge).catch(console.error);
    drawTabs();
  }

  guard.onChange(drawTab);
  core.changes.addEventListener('state', drawAll);
  core.changes.addEventListener('sites', drawTabs);
  core.rulebook.onChange(drawAll);
  // The last worker may have stopped between storing something and showing it, and a fault ends with its worker.
  setTimeout(drawAll, FIRST_DRAW_MS);

  return (count) => {
    waiting = count;
    drawAll();
  };
}
