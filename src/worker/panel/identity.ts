import { type Browser, browser } from 'wxt/browser';

/** A content script has a tab, and so has the panel's page when it is opened as one. There is no popup. */
export async function isSidePanel(sender: Browser.runtime.MessageSender | undefined): Promise<boolean> {
  const url = browser.runtime.getURL('/sidepanel.html');
  if (!sender || sender.tab || sender.id !== browser.runtime.id || sender.url?.split(/[?#]/)[0] !== url) return false;
  const panels = await browser.runtime.getContexts({ contextTypes: ['SIDE_PANEL'] });
  return panels.some(({ documentId }) => documentId === (sender.documentId ?? documentId));
}
