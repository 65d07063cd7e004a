import { getDomain } from 'tldts';

/** The registrable domain of an origin or URL; its host where there is none; else the text itself. */
export function siteOf(origin: string): string {
  const host = URL.canParse(origin) ? new URL(origin).hostname : '';
  return host ? (getDomain(host, { allowPrivateDomains: true }) ?? host) : origin;
}
