import { type Browser, browser } from 'wxt/browser';
import type { Log } from '../../log/store/writer';
import { once } from '../../protocol/once';
import type { Database } from '../../store/database';
import { puttingSetting } from '../../store/settings';
import { createTurns } from '../../store/turns';

const NAME = 'site_access';
const EVERYWHERE = '<all_urls>';

/** Follows the browser's Site access setting. With anything but "On all sites", pages load without Hatchway. */
export function createSiteAccess(db: Database, log: Log, changed: () => void) {
  const inTurn = createTurns();
  let isOn = true;

  /** Compared with what was last logged, because the setting can change while the extension is off. */
  async function note(now: boolean): Promise<void> {
    const value = now ? 'on' : 'off';
    if (now !== isOn) {
      isOn = now;
      changed();
    }
    if (value === ((await db.settings.get(NAME))?.value ?? 'on')) return;
    await log.append({ kind: 'setting', name: NAME, value }, { durable: true, alongside: puttingSetting(NAME, value) });
  }

  /** `removed` counts although access may be back by now: a page may have loaded in between. */
  const check = (removed?: Browser.permissions.Permissions) =>
    inTurn(async () => {
      if (removed?.origins?.includes(EVERYWHERE)) await note(false).catch(console.error);
      await note(await browser.permissions.contains({ origins: [EVERYWHERE] })).catch(console.error);
    });

  return {
    check,
    /** `isOn` means nothing before this has settled. */
    known: once(() => check()),
    isOn: () => isOn,
  };
}
