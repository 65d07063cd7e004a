// Whether the person's trust between two sites answers for the data that a call carries.
import type { Trust } from '../protocol/grant';
import type { Scan } from '../protocol/signals';
import { siteOf } from '../protocol/site';
import { isOpaque, type Place } from '../protocol/tool';
import { satisfies } from './conditions';
import { isGrantable } from './evaluate';
import type { Match, Ruling } from './ruling';

const CARRIED = 'input.carried_data';

/** A rule that names its source sites says more than a trust does, and an admin's rule is not the person's to answer. */
function isTrustable({ signals, managed, indeterminate, rule }: Match): boolean {
  const isOnlyCarried = signals.length === 1 && signals[0] === CARRIED;
  return (
    isOnlyCarried && !managed && !indeterminate && !rule.passkey && !rule.when?.signals?.some(({ sources }) => sources)
  );
}

export type Carried = {
  /** The trusts that answer for some of the data. */
  trusted: Trust[];
  /** The sites whose data still asks, and that a trust could answer for. */
  untrusted: string[];
  /** What else asks, once all the data is trusted. */
  rest: 'nothing' | 'grantable' | 'other';
};

/** Nothing where no trust could bear on the call. */
export function carriedBy(ruling: Ruling, scans: Scan[], place: Place, trusts: Trust[]): Carried | undefined {
  const asks = ruling.matched.filter(({ verdict }) => verdict === 'ask');
  const tests = asks.filter(isTrustable).flatMap(({ rule }) => rule.when?.signals ?? []);
  if (ruling.verdict !== 'ask' || !tests.length || isOpaque(place.origin) || isOpaque(place.topOrigin))
    return undefined;
  const origins = scans
    .flatMap(({ signals }) => signals)
    .filter((signal) => signal.type === CARRIED && tests.some((test) => satisfies(signal, test)))
    .map(({ source = 'opaque:' }) => source);
  if (origins.some(isOpaque)) return undefined;
  const sources = [...new Set(origins.map(siteOf))];
  const trusted = trusts.filter(({ from, to }) => to === siteOf(place.origin) && sources.includes(from));
  const others = asks.filter((match) => !isTrustable(match));
  return {
    trusted,
    untrusted: sources.filter((site) => !trusted.some(({ from }) => from === site)),
    rest: others.length === 0 ? 'nothing' : ruling.isNamed && others.every(isGrantable) ? 'grantable' : 'other',
  };
}
