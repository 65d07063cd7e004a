import { siteOf } from '../protocol/site';
import { matchesOf, type Span, spanOf } from './finding';

/** Up to the end of the host. Browsers take a backslash for a slash, and a value that starts with `//` for a URL. */
const URL_START =
  /(?:\b(?:https?|wss?|ftp):[/\\]{1,8}|^\/\/|(?<![\w./@-])(?=www\.))((?:[^\s/\\?#"]{0,200}@)?[^\s/\\?#"'<>(),;]+)/gi;

/** Gives a finder of URLs that lead away from the site of `origin`. It parses each host once. */
export function foreignUrlFinder(origin: string): (text: string) => { source: string; span: Span }[] {
  const sources = new Map<string, string | undefined>();
  let site: string | undefined;

  function sourceOf(start: string, host: string): string | undefined {
    const url = `${/^\w+:/.exec(start)?.[0] ?? 'https:'}//${host.slice(-300).replace(/[.:!]{1,3}$/, '')}`;
    if (!sources.has(url)) {
      const target = URL.canParse(url) ? new URL(url).origin : 'null';
      site ??= siteOf(origin);
      sources.set(url, target === 'null' || siteOf(target) === site ? undefined : target);
    }
    return sources.get(url);
  }

  return (text) =>
    matchesOf(URL_START, text).flatMap((match) => {
      const host = match[1] ?? '';
      const source = sourceOf(match[0].slice(0, -host.length), host);
      return source === undefined ? [] : [{ source, span: spanOf(match) }];
    });
}
