// Takes an origin apart so that a deceptive one shows for what it is. Pure.
import punycode from 'punycode/punycode.js';
import { siteOf } from '../../protocol/site';

export type Host = {
  /** The scheme, unless it is https, and the subdomains. */
  before: string;
  /** The registrable domain, in ASCII: the part that says whose site it is. */
  site: string;
  port: string;
  /** How a punycode name is drawn elsewhere, where its letters can pass for others. */
  readsAs?: string;
  /** Its subdomains spell another site's address, as in `bank.com.evil.example`. */
  posesAs?: string;
};

const ADDRESS_IN_SUBDOMAINS = /(?:^|\.)([^.]+\.(?:com|org|net|gov|edu|co\.[a-z]{2}))[.-]/;

export function hostOf(origin: string): Host | undefined {
  const url = URL.canParse(origin) ? new URL(origin) : undefined;
  if (!url?.hostname) return undefined;
  const start = Math.max(0, url.hostname.lastIndexOf(siteOf(origin)));
  const subdomains = url.hostname.slice(0, start);
  return {
    before: `${url.protocol === 'https:' ? '' : `${url.protocol}//`}${subdomains}`,
    site: url.hostname.slice(start),
    port: url.port && `:${url.port}`,
    readsAs: /(^|\.)xn--/.test(url.hostname) ? decoded(url.hostname) : undefined,
    posesAs: ADDRESS_IN_SUBDOMAINS.exec(subdomains)?.[1],
  };
}

function decoded(hostname: string): string {
  try {
    return punycode.toUnicode(hostname);
  } catch {
    return hostname;
  }
}
