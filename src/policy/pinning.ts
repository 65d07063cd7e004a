import { type MaterialChange, materialChanges, type Profile } from '../analyzers/pin';

export type Version = { digest: string; profile: Profile };

/**
 * What is remembered of a tool, by origin and name. `accepted` holds the version that was seen first and those that
 * the person has approved since: one site may define a tool differently on different pages.
 */
export type Pin = { origin: string; name: string; latest: string; previous?: string; accepted: Version[] };

const MOST_ACCEPTED = 8;

/** How a profile differs from the nearest accepted version. No changes means that it is at most reworded. */
export function departure(pin: Pin, profile: Profile): { changes: MaterialChange[]; from?: string } {
  return pin.accepted
    .map((version) => ({ changes: materialChanges(version.profile, profile), from: version.digest }))
    .reduce((nearest, next) => (next.changes.length <= nearest.changes.length ? next : nearest));
}

export function pinAfterSeeing(pin: Pin | undefined, origin: string, name: string, version: Version): Pin {
  if (!pin) return { origin, name, latest: version.digest, accepted: [version] };
  return pin.latest === version.digest ? pin : { ...pin, latest: version.digest, previous: pin.latest };
}

export function pinAfterApproving(pin: Pin, version: Version): Pin {
  return { ...pin, accepted: [...pin.accepted, version].slice(-MOST_ACCEPTED) };
}

/** The accepted versions that another analyzer judged than the one that judged `seen`. */
export function outdatedVersions(pin: Pin, seen: Version): Version[] {
  return pin.accepted.filter(({ profile }) => profile.analyzer !== seen.profile.analyzer);
}

/**
 * Brings a pin up to the analyzer that judged `seen`, so that changes of risk can be told again. `rejudged` has its
 * profiles, by digest, of the outdated versions whose definitions are still stored.
 */
export function pinAfterUpgrade(pin: Pin, seen: Version, rejudged: Map<string, Profile>): Pin {
  const outdated = outdatedVersions(pin, seen);
  const { analyzer, risk, signals } = seen.profile;
  // Without its definition, a version keeps its old findings, unless the site has changed nothing since the upgrade.
  const findings = seen.digest === pin.latest ? { analyzer, risk, signals } : { analyzer };
  const upgraded = ({ digest, profile }: Version): Version =>
    digest === seen.digest ? seen : { digest, profile: rejudged.get(digest) ?? { ...profile, ...findings } };
  return {
    ...pin,
    accepted: pin.accepted.map((version) => (outdated.includes(version) ? upgraded(version) : version)),
  };
}
