import { siteOf } from '../protocol/site';
import type { Core } from './core';
import { dropCatalogs } from './gates/stored-catalog';
import { stopLookingEarlyOn } from './injection';

/** Drops all that is known of a site outside the log. */
export async function eraseSite({ db, calls, carried, pins, sites, logRefusal }: Core, site: string): Promise<void> {
  // A count that still waited would bring the site back into the log after its erasure.
  await logRefusal.flush();
  carried.forget(site);
  await calls.ask((state) => {
    const places = [...[...state.calls.values()].map(({ page }) => page.place), ...state.grants.values()];
    const known = [
      ...places.flatMap(({ origin, topOrigin }) => [origin, topOrigin]),
      ...[...state.reads.values()].map(({ origin }) => origin),
    ];
    const origins = [...new Set(known)].filter((origin) => siteOf(origin) === site);
    return { type: 'site_erased', site, origins, fingerprints: carried.toJSON() };
  });
  await Promise.all([pins.forgetSite(site), sites.forgetSite(site), dropCatalogs(db), stopLookingEarlyOn(site)]);
}
