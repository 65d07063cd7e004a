import { canonical } from '../protocol/canonical';
import { digestOfText } from '../protocol/digest';
import type { Risk } from '../protocol/tool';
import { PRESET_IDS, type PresetId, preset } from './presets';
import type { Rule } from './rule';
import { classKey, type Ruleset } from './ruleset';

/** Replaces the rule that has this id, or adds it. */
export function withRule(ruleset: Ruleset, rule: Rule): Ruleset {
  const index = ruleset.rules.findIndex(({ id }) => id === rule.id);
  return { ...ruleset, rules: index < 0 ? [...ruleset.rules, rule] : ruleset.rules.with(index, rule) };
}

export function withoutRule(ruleset: Ruleset, id: string): Ruleset {
  return { ...ruleset, rules: ruleset.rules.filter((rule) => rule.id !== id) };
}

/** `null` hands the tool back to the analyzer. */
export function withClass(ruleset: Ruleset, origin: string, tool: string, risk: Risk | null): Ruleset {
  const index = ruleset.classes.findIndex((entry) => entry.origin === origin && entry.tool === tool);
  const entries = risk ? [{ origin, tool, risk }] : [];
  const classes = index < 0 ? [...ruleset.classes, ...entries] : ruleset.classes.toSpliced(index, 1, ...entries);
  return { ...ruleset, classes };
}

export function withSiteBlocked(ruleset: Ruleset, origin: string): Ruleset {
  return withRule(ruleset, {
    // The agent in an embedded frame is told the id, and must not learn the origin from it.
    id: `block-site-${digestOfText(origin).slice(0, 12)}`,
    scope: { origins: [origin] },
    verdict: 'deny',
    remedy: 'The person has blocked this site, so do not use its tools.',
  });
}

/** Adds a file's rules, classes and listings. Where both have a rule or a class, the file's replaces the other. */
export function withMerged(ruleset: Ruleset, added: Ruleset): Ruleset {
  return {
    ...ruleset,
    mode: added.mode === 'allowlist' ? added.mode : ruleset.mode,
    allowlist: lastOfEach([...ruleset.allowlist, ...added.allowlist], canonical),
    classes: lastOfEach([...ruleset.classes, ...added.classes], ({ origin, tool }) => classKey(origin, tool)),
    rules: lastOfEach([...ruleset.rules, ...added.rules], ({ id }) => id),
  };
}

function lastOfEach<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  return [...new Map(items.map((item) => [keyOf(item), item])).values()];
}

/** An id that no rule has yet, such as `deny-3`. */
export function unusedId({ rules }: Ruleset, stem: string): string {
  const taken = new Set(rules.map(({ id }) => id));
  let number = 1;
  while (taken.has(`${stem}-${number}`)) number++;
  return `${stem}-${number}`;
}

/** The ids that belong to the presets. Every other rule is the person's own. */
export function presetRuleIds(): Set<string> {
  return new Set(PRESET_IDS.flatMap((id) => preset(id).rules.map((rule) => rule.id)));
}

/** Swaps the preset's rules only: trying another preset must not cost the person their rules or unblock a site. */
export function withPreset(ruleset: Ruleset, id: PresetId): Ruleset {
  const { name, rules } = preset(id);
  const replaced = presetRuleIds();
  return { ...ruleset, name, rules: [...rules, ...ruleset.rules.filter((rule) => !replaced.has(rule.id))] };
}

/** The preset that a ruleset holds unchanged, if any. */
export function presetOf({ rules }: Ruleset): PresetId | undefined {
  const ids = presetRuleIds();
  const content = (list: Rule[]) => list.map(canonical).sort().join();
  const held = content(rules.filter((rule) => ids.has(rule.id)));
  return PRESET_IDS.find((id) => content(preset(id).rules) === held);
}
