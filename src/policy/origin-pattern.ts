/** An absent part matches anything. */
export type OriginPattern = { scheme?: string; host?: string; subdomains?: boolean; port?: string };
export type OriginParts = { scheme: string; host: string; port: string };

const PATTERN = /^(?:(https?|\*):\/\/)?(\*\.)?(\*|\[[\da-f:.]+\]|[^\s/:?#@*\\,;[\]]+)(?::(\*|\d{1,5}))?\/?$/i;

function defaultPort(scheme: string): string {
  return scheme === 'https' ? '443' : '80';
}

/** `example.com.` is served by the same people as `example.com`, so the dot must not get past a rule. */
function withoutRootDot(host: string): string {
  return host.replace(/\.$/, '');
}

/** An origin with no host, such as an opaque one, is all `host`. */
export function originParts(origin: string): OriginParts {
  if (!/^https?:\/\//.test(origin) || !URL.canParse(origin)) return { scheme: '', host: origin, port: '' };
  const { protocol, hostname, port } = new URL(origin);
  const scheme = protocol.slice(0, -1);
  return { scheme, host: withoutRootDot(hostname), port: port || defaultPort(scheme) };
}

/**
 * With a scheme, a pattern is as exact as an origin. A bare `example.com` is what people mean by it, and what Chrome's
 * own URL lists make of it: any scheme, any port, and `www.example.com` too.
 */
export function parseOriginPattern(text: string): OriginPattern | undefined {
  if (text === 'file://' || /^opaque:[\w-]+$/.test(text)) return { host: text };
  const [, rawScheme, wildcard, rawHost, rawPort] = PATTERN.exec(text) ?? [];
  if (rawHost === undefined || Number(rawPort) > 65_535) return undefined;
  const scheme = rawScheme === '*' ? undefined : rawScheme?.toLowerCase();
  const givenPort = rawPort === '*' ? undefined : String(Number(rawPort));
  const port = rawPort === undefined ? scheme && defaultPort(scheme) : givenPort;
  if (rawHost === '*') return wildcard ? undefined : { scheme, port };
  if (rawHost.startsWith('.') || !URL.canParse(`http://${rawHost}`)) return undefined;
  const host = withoutRootDot(new URL(`http://${rawHost}`).hostname);
  return { scheme, host, subdomains: wildcard !== undefined || rawScheme === undefined, port };
}

export function matchesOrigin(pattern: OriginPattern, origin: OriginParts): boolean {
  const { scheme = origin.scheme, host = origin.host, port = origin.port, subdomains } = pattern;
  const hostMatches = origin.host === host || (subdomains === true && origin.host.endsWith(`.${host}`));
  return hostMatches && scheme === origin.scheme && port === origin.port;
}

export function isExactOrigin(text: string): boolean {
  if (originParts(text).scheme === '') return parseOriginPattern(text)?.host === text && text.includes(':');
  return !text.includes('*') && new URL(text).origin === text;
}
