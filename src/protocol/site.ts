import { getDomain } from 'tldts';

/** Each call asks several times about the same few origins. */
const known = new Map<string, string>();
const MOST_KNOWN = 1000;
const LONGEST_KNOWN = 300;

/** The registrable domain of an origin or URL; its host where there is none; else the text itself. */
export function siteOf(origin: string): string {
  const remembered = known.get(origin);
  if (remembered !== undefined) return remembered;
  const host = URL.canParse(origin) ? new URL(origin).hostname : '';
  const site = host ? (getDomain(host, { allowPrivateDomains: true }) ?? host) : origin;
  if (known.size >= MOST_KNOWN) known.clear();
  if (origin.length <= LONGEST_KNOWN) known.set(origin, site);
  return site;
}

/** Takes over answers that `siteOf` gave before. A worker that meets only those origins never loads the suffix list. */
export function recallSites(sites: [origin: string, site: string][]): void {
  for (const [origin, site] of sites) known.set(origin, site);
}
