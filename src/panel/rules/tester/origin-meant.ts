const LOCAL = /^(localhost|.*\.localhost|127(\.\d+){3}|\[::1\])$/;
const LONGEST_ORIGIN = 300;

/**
 * People paste whole addresses, or leave out the scheme, the port or the `www`. What they leave out is taken from the
 * first of the origins `seen` that fits, since a rule, a class, a grant or a pause may be for that exact origin.
 */
export function originMeant(typed: string, seen: string[]): string | undefined {
  const text = typed.trim();
  if (/^file:\/\//i.test(text)) return 'file://';
  if (seen.includes(text)) return text;
  const hasScheme = text.includes('://');
  const address = hasScheme ? text : `https://${text}`;
  const url = /^https?:\/\/[^\s*/?#]+([/?#]|$)/i.test(address) ? URL.parse(address) : null;
  if (!url || url.origin.length > LONGEST_ORIGIN) return undefined;
  if (hasScheme) return url.origin;
  const port = /^[^/?#]*:(\d+)([/?#]|$)/.exec(text)?.[1];
  const known = seen.flatMap((origin) => (/^https?:/.test(origin) ? new URL(origin) : []));
  const portOf = (other: URL) => other.port || (other.protocol === 'https:' ? '443' : '80');
  const at = (host: string) => known.find((other) => other.hostname === host && (!port || portOf(other) === port));
  const isPlain = LOCAL.test(url.hostname) || port === '80';
  return (at(url.hostname) ?? at(`www.${url.hostname}`) ?? (isPlain ? new URL(`http://${text}`) : url)).origin;
}
