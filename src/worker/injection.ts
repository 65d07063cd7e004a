import { browser } from 'wxt/browser';
import { siteOf } from '../protocol/site';
import { wake } from './gates/documents';
import { pause } from './waiting';

const EARLY_LOOK = 'early-look ';
const WAKING_MS = 1000;

/** Has every gate that has tools connect, so that it hears of a change. */
export async function wakeAllGates(): Promise<void> {
  const woken = (await browser.tabs.query({})).map(({ id }) => id !== undefined && wake(id, 'report'));
  // A frozen tab answers only when it thaws, and connects then.
  await Promise.race([Promise.all(woken), pause(WAKING_MS)]);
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
