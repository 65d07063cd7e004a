// Finds out whether Hatchway is in a tab, by running a few lines there.
import { browser } from 'wxt/browser';
import { GATE_MARK, type Presence } from '../../protocol/guard-status';
import { messageOf } from '../../protocol/message-of';
import { wake } from '../gates/documents';

export type Sighting = { presence: Presence; documentId?: string; origin?: string };

/** Runs in the isolated world. */
function readMark(mark: string) {
  return {
    origin,
    isSecureContext,
    isPaired: Reflect.get(document, mark),
    isLoading: document.readyState === 'loading',
  };
}

/** Runs in the page's world. The gate sees the browser's API only, and so no tool of a polyfill. */
function hasOwnContext(): boolean {
  const get = Object.getOwnPropertyDescriptor(Document.prototype, 'modelContext')?.get;
  return (
    Object.hasOwn(document, 'modelContext') || (get ? !`${get}`.includes('[native code]') : 'modelContext' in navigator)
  );
}

/** Puts a gate into each frame that loaded without one. It comes too late to guard tools, but it can report them. */
async function inspectTab(tabId: number): Promise<void> {
  const target = { tabId, allFrames: true };
  try {
    await browser.scripting.executeScript({ target, files: ['/gate.js'] });
    await wake(tabId, 'report');
    for (const { documentId, result } of await browser.scripting.executeScript({
      target,
      world: 'MAIN',
      func: hasOwnContext,
    }))
      if (result) await wake(tabId, 'own_context', { documentId });
  } catch {
    // The page admits no script, or it has gone.
  }
}

export async function inspectAllTabs(): Promise<void> {
  // The browser gives the address only of a tab that the extension may script.
  for (const { id, url } of await browser.tabs.query({})) if (id !== undefined && url) inspectTab(id);
}

/** It waits for as long as the page is frozen or shows a dialog, and for good where site access is withheld. */
export async function sight(tabId: number): Promise<Sighting> {
  try {
    const injection = { target: { tabId }, injectImmediately: true, func: readMark, args: [GATE_MARK] as [string] };
    const [frame] = await browser.scripting.executeScript(injection);
    if (!frame?.result) return { presence: 'unknown' };
    const { origin, isSecureContext, isPaired, isLoading } = frame.result;
    const page = { documentId: frame.documentId, origin };
    if (!isSecureContext) return { presence: 'shut_out', ...page };
    if (isPaired) return { presence: 'present', ...page };
    // The content scripts of a new document may be still to come.
    if (isLoading) return { presence: 'unknown', ...page };
    inspectTab(tabId);
    return { presence: 'late', ...page };
  } catch (error) {
    // Only the wording tells an admin's block from the browser's own.
    return { presence: /ExtensionsSettings policy/.test(messageOf(error)) ? 'blocked' : 'shut_out' };
  }
}
