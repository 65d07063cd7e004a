import { browser } from 'wxt/browser';
import { siteOf } from '../protocol/site';
import { wake } from './gates/documents';

const EARLY_LOOK = 'early-look ';

/** Has every gate that has tools connect, so that it hears of a change. */
export async function wakeAllGates(): Promise<void> {
  for (const { id } of await browser.tabs.query({})) if (id !== undefined) wake(id, 'report');
}

/** Pages that loaded while the extension was absent or off have no gate. One that is put in now can at least report their tools. */
export async function inspectOlderTabs(): Promise<void> {
  for (const { id: tabId } of await browser.tabs.query({})) {
    if (tabId === undefined) continue;
    browser.scripting.executeScript({ target: { tabId, allFrames: true }, files: ['/gate.js'] }).then(
      () => wake(tabId, 'report'),
      // The browser's own pages admit no script.
      () => {},
    );
  }
}

/** For an origin that turned WebMCP on too late for one load, so that the next is guarded. */
export async function lookEarlyOn(origin: string): Promise<void> {
  const id = EARLY_LOOK + origin;
  if (!/^https?:/.test(origin) || (await browser.scripting.getRegisteredContentScripts({ ids: [id] })).length) return;
  await browser.scripting.registerContentScripts([
    {
      id,
      matches: [`${origin}/*`],
      js: ['early-look.js'],
      world: 'MAIN',
      runAt: 'document_start',
      allFrames: true,
      persistAcrossSessions: !browser.extension.inIncognitoContext,
    },
  ]);
}

export async function stopLookingEarlyOn(site: string): Promise<void> {
  const scripts = await browser.scripting.getRegisteredContentScripts();
  const ids = scripts.map(({ id }) => id).filter((id) => siteOf(id.slice(EARLY_LOOK.length)) === site);
  if (ids.length) await browser.scripting.unregisterContentScripts({ ids });
}
