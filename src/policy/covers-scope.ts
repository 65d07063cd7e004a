// Whether one scope takes in all that another does. A no may only mean that it could not be shown.
import { FRAMES } from '../protocol/tool';
import { globMatcher } from './glob';
import { type OriginPattern, parseOriginPattern } from './origin-pattern';
import type { Scope } from './rule';

function coversHost(wide: OriginPattern, narrow: OriginPattern): boolean {
  if (wide.host === undefined) return true;
  if (wide.host === narrow.host) return !!wide.subdomains || !narrow.subdomains;
  return !!wide.subdomains && !!narrow.host?.endsWith(`.${wide.host}`);
}

function coversPattern(wide: OriginPattern, narrow: OriginPattern): boolean {
  const { scheme = narrow.scheme, port = narrow.port } = wide;
  return scheme === narrow.scheme && port === narrow.port && coversHost(wide, narrow);
}

function mayOverlap(a: OriginPattern, b: OriginPattern): boolean {
  const agree = (part: 'scheme' | 'port') => a[part] === undefined || b[part] === undefined || a[part] === b[part];
  return agree('scheme') && agree('port') && (coversHost(a, b) || coversHost(b, a));
}

const patternsOf = (texts: string[]) => texts.flatMap((text) => parseOriginPattern(text) ?? []);

/** Those of `items` that `others` does not spell the same way, which in a long list are few. */
function notIn(items: string[], others: string[]): string[] {
  const known = new Set(others);
  return items.filter((item) => !known.has(item));
}

function uncovered(origins: string[], by: string[]): OriginPattern[] {
  const rest = patternsOf(notIn(origins, by));
  const wide = rest.length > 0 ? patternsOf(by) : [];
  return rest.filter((pattern) => !wide.some((wider) => coversPattern(wider, pattern)));
}

export function shareOrigin(a = ['*'], b = ['*']): boolean {
  const others = patternsOf(b);
  return patternsOf(a).some((pattern) => others.some((other) => mayOverlap(pattern, other)));
}

type Sites = Pick<Scope, 'origins' | 'except_origins'>;

export function coversSites(wide: Sites, narrow: Sites): boolean {
  const { origins = ['*'], except_origins = [] } = narrow;
  if (uncovered(origins, [...(wide.origins ?? ['*']), ...except_origins]).length > 0) return false;
  const spared = uncovered(wide.except_origins ?? [], except_origins);
  return spared.every((exception) => !patternsOf(origins).some((pattern) => mayOverlap(exception, pattern)));
}

/** A pattern that matches another's text, stars and all, matches whatever those stars stand for. */
export function coversTools(wide = ['*'], narrow = ['*']): boolean {
  const matchers = wide.map(globMatcher);
  return notIn(narrow, wide).every((tool) => matchers.some((matches) => matches(tool.toLowerCase())));
}

function coversAgents(wide: Scope, narrow: Scope): boolean {
  const lowered = (names?: string[]) => names?.map((name) => name.toLowerCase());
  const spared = lowered(narrow.except_agents) ?? [];
  const named = narrow.agents && notIn(lowered(narrow.agents) ?? [], spared);
  if (wide.agents && (!named || notIn(named, lowered(wide.agents) ?? []).length > 0)) return false;
  return notIn(lowered(wide.except_agents) ?? [], spared).every((name) => named && !named.includes(name));
}

export function coversScope(wide: Scope = {}, narrow: Scope = {}): boolean {
  return (
    coversTools(wide.tools, narrow.tools) &&
    // A tool can be in scope under an alias, so even an exception for a name that is not listed may spare it.
    coversTools(narrow.except_tools ?? [], wide.except_tools ?? []) &&
    (narrow.frames ?? FRAMES).every((frame) => wide.frames?.includes(frame) ?? true) &&
    coversAgents(wide, narrow) &&
    coversSites(wide, narrow)
  );
}
