import type { Json } from '../protocol/json';
import { siteOf } from '../protocol/site';
import type { Place, Risk } from '../protocol/tool';
import { compileComparison } from './comparison';
import type { Rule, SignalTest } from './rule';
import type { Ruleset, Versioned } from './ruleset';
import { type CompiledScope, compileScope, type PlaceParts, placeParts } from './scope';
import { compileClasses } from './tool-classes';
import { isAboutTools, toolIndex } from './tool-index';
import type { Truth } from './truth';

/** A managed policy that is set but cannot be used. `version` is the digest of its text. */
export type InvalidManaged = { version: string; error: string };
export type PolicySource = { own: Versioned; managed?: Versioned | InvalidManaged };

export type CompiledRule = {
  rule: Rule;
  managed: boolean;
  /** It is the person's own, or the admin has set `allow_grants`. */
  allowsGrants: boolean;
  scope: CompiledScope;
  /** Rules come in many shapes. The conditions are copied here so that the loop over them sees only one. */
  risks: Risk[] | undefined;
  signals: SignalTest[] | undefined;
  comparisons: ((input: Json, given?: Json) => Truth)[];
};

/** All that does not depend on a call's input. */
export type Standing = {
  /** The top-level site, for which calls are counted. */
  site: string;
  rules: CompiledRule[];
  unlistedBy?: 'own' | 'managed';
  ownClass?: Risk;
  managedClass?: Risk;
};

export type Policy = PolicySource & {
  rulesAt(place: Place): CompiledRule[];
  standingOf(place: Place, tool: string): Standing;
};

const CACHED_PLACES = 64;
/** Counted in references to rules, so that a page with ever new tool names cannot make the cache grow. */
const CACHED_PER_PLACE = 50_000;

function compileRuleset(ruleset: Ruleset | undefined, managed: boolean) {
  const rules = (ruleset?.rules ?? [])
    .filter((rule) => rule.stage !== 'paused')
    .map((rule) => ({
      rule,
      managed,
      allowsGrants: !managed || ruleset?.allow_grants === true,
      scope: compileScope(rule.scope),
      risks: rule.when?.risk,
      signals: rule.when?.signals,
      comparisons: rule.when?.arguments?.map(compileComparison) ?? [],
    }));
  const listings = ruleset?.mode === 'allowlist' ? ruleset.allowlist.map(compileScope) : undefined;
  const classOf = compileClasses(ruleset?.classes ?? []);

  /** A listed site inside an unlisted one is not admitted, nor the reverse. */
  function admitsAt({ origin, top }: PlaceParts): (tool: string) => boolean {
    if (!listings) return () => true;
    const isTopListed = listings.some((listing) => listing.hasOrigin(top));
    const here = isTopListed ? listings.filter((listing) => listing.hasOrigin(origin)) : [];
    return (tool) => here.some((listing) => listing.hasTool(tool));
  }
  return { rules, classOf, admitsAt };
}

type Compiled = ReturnType<typeof compileRuleset>;

function indexPlace(own: Compiled, managed: Compiled, place: Place) {
  const parts = placeParts(place);
  const rules = [...managed.rules, ...own.rules].filter(({ scope }) => scope.hasPlace(parts));
  const [ownAdmits, managedAdmits] = [own.admitsAt(parts), managed.admitsAt(parts)];
  const site = siteOf(place.topOrigin);
  const general = rules.filter(({ rule }) => !isAboutTools(rule));
  const specific = toolIndex(rules.filter(({ rule }) => isAboutTools(rule)));
  const standings = new Map<string, Standing>();
  let cached = 0;

  function find(tool: string): Standing {
    const name = tool.toLowerCase();
    const unlistedByOwn = ownAdmits(name) ? undefined : 'own';
    return {
      site,
      rules: specific(name),
      unlistedBy: managedAdmits(name) ? unlistedByOwn : 'managed',
      ownClass: own.classOf(place.origin, tool),
      managedClass: managed.classOf(place.origin, tool),
    };
  }

  function remembered(tool: string): Standing {
    const known = standings.get(tool);
    if (known) return known;
    if (cached > CACHED_PER_PLACE) {
      standings.clear();
      cached = 0;
    }
    const standing = find(tool);
    standings.set(tool, standing);
    cached += standing.rules.length + 1;
    return standing;
  }

  function standingOf(tool: string): Standing {
    const standing = remembered(tool);
    return { ...standing, rules: general.concat(standing.rules) };
  }
  return { rules, standingOf };
}

export function managedRuleset({ managed }: PolicySource): Ruleset | undefined {
  return managed && 'ruleset' in managed ? managed.ruleset : undefined;
}

/** Scopes are matched once for each place and tool, so a call pays only for the rules that concern it. */
export function compilePolicy(source: PolicySource): Policy {
  const own = compileRuleset(source.own.ruleset, false);
  const managed = compileRuleset(managedRuleset(source), true);
  const places = new Map<string, ReturnType<typeof indexPlace>>();

  function at(place: Place) {
    const key = `${place.frame} ${place.origin} ${place.topOrigin} ${place.agent ?? ''}`;
    const known = places.get(key);
    if (known) return known;
    if (places.size >= CACHED_PLACES) places.clear();
    const index = indexPlace(own, managed, place);
    places.set(key, index);
    return index;
  }

  return {
    own: source.own,
    managed: source.managed,
    rulesAt: (place) => at(place).rules,
    standingOf: (place, tool) => at(place).standingOf(tool),
  };
}
