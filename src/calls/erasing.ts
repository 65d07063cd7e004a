import type { Call } from './call';
import type { Draft } from './draft';
import { forget, stale } from './ending';
import type { EventOf } from './events';
import { endGrants, revokeTrust } from './grants';
import { endNoesOn } from './holds';
import { mergeFingerprints } from './memory';

/** Drops all that is known of a site, apart from calls that are under way. */
export function eraseSite(draft: Draft, { site, origins, fingerprints }: EventOf<'site_erased'>): void {
  const isOfSite = ({ origin, topOrigin }: { origin: string; topOrigin: string }) =>
    origins.includes(origin) || origins.includes(topOrigin);
  const isThere = ({ page }: Call) => isOfSite(page.place);
  stale(draft, isThere, 'document_gone');
  endNoesOn(draft, site);
  for (const call of draft.calls()) if (isThere(call) && call.state.phase === 'ended') forget(draft, call);
  const grants = [...draft.state.grants.values()].filter(isOfSite).map(({ id }) => id);
  endGrants(draft, grants, 'revoked');
  for (const { id, from, to } of [...draft.state.trusts.values()])
    if (from === site || to === site) revokeTrust(draft, id);
  draft.deleteWhere('reads', ({ origin }) => origins.includes(origin));
  draft.deleteWhere('tallies', (_tally, key) => key.endsWith(` ${site}`));
  mergeFingerprints(draft, fingerprints);
}
