import { canonical } from '../protocol/canonical';
import { digestOf, digestOfText } from '../protocol/digest';
import type { Risk } from '../protocol/tool';
import { contentOf, newRuleId, withOwnId } from './identity';
import { PRESET_IDS, type PresetId, preset } from './presets';
import type { Rule } from './rule';
import type { Ruleset } from './ruleset';
import { compileClasses } from './tool-classes';

/** Replaces the rule that has this id, or adds it. */
export function withRule(ruleset: Ruleset, rule: Rule): Ruleset {
  const index = ruleset.rules.findIndex(({ id }) => id === rule.id);
  return { ...ruleset, rules: index < 0 ? [...ruleset.rules, rule] : ruleset.rules.with(index, rule) };
}

export function withoutRule(ruleset: Ruleset, id: string): Ruleset {
  return { ...ruleset, rules: ruleset.rules.filter((rule) => rule.id !== id) };
}

/** `null` hands the tool back to the analyzer. Where a pattern would still class it, it is given the `analyzed` risk. */
export function withClass(ruleset: Ruleset, origin: string, tool: string, risk: Risk | null, analyzed?: Risk): Ruleset {
  const index = ruleset.classes.findIndex((entry) => entry.origin === origin && entry.tool === tool);
  const entries = risk ? [{ origin, tool, risk }] : [];
  const classes = index < 0 ? [...ruleset.classes, ...entries] : ruleset.classes.toSpliced(index, 1, ...entries);
  if (!risk && analyzed && compileClasses(classes)(origin, tool)) return withClass(ruleset, origin, tool, analyzed);
  return { ...ruleset, classes };
}

/** An earlier block that the person has since edited is a rule of their own, and stays. */
export function withSiteBlocked(ruleset: Ruleset, origin: string): Ruleset {
  const block: Rule = {
    // The agent in an embedded frame is told the id, and must not learn the origin from it.
    id: `block-site-${digestOfText(origin).slice(0, 12)}`,
    scope: { origins: [origin] },
    verdict: 'deny',
    remedy: 'The person has blocked this site, so do not use its tools.',
  };
  const same = ruleset.rules.find((rule) => contentOf(rule) === contentOf(block));
  const isTaken = ruleset.rules.some(({ id }) => id === block.id);
  return withRule(ruleset, { ...block, id: same?.id ?? (isTaken ? newRuleId(block.id, digestOf(ruleset)) : block.id) });
}

let presetRules: { ids: Set<string>; contents: Set<string> } | undefined;

function ofPresets() {
  if (presetRules) return presetRules;
  const rules = PRESET_IDS.flatMap((id) => preset(id).rules);
  presetRules = {
    ids: new Set(rules.map(({ id }) => id)),
    contents: new Set(rules.map((rule) => `${rule.id} ${contentOf(rule)}`)),
  };
  return presetRules;
}

/** It stands in the place of a preset's rule, changed or not. Every other rule is the person's own. */
export function hasPresetId({ id }: Rule): boolean {
  return ofPresets().ids.has(id);
}

/** It says just what one of the presets says under that id. */
export function isPresetRule(rule: Rule): boolean {
  return ofPresets().contents.has(`${rule.id} ${contentOf(rule)}`);
}

/**
 * Swaps the preset's rules only: trying another preset must not cost the person their rules or unblock a site. A
 * preset's rule that they have changed becomes one of their own.
 */
export function withPreset(ruleset: Ruleset, id: PresetId): Ruleset {
  const { name, rules } = preset(id);
  const own = ruleset.rules.filter((rule) => !hasPresetId(rule));
  const changed = ruleset.rules.filter((rule) => hasPresetId(rule) && !isPresetRule(rule));
  const kept = changed.flatMap((rule) => {
    const renamed = withOwnId(rule);
    const earlier = own.find((other) => other.id === renamed.id);
    if (!earlier) return [renamed];
    return canonical(earlier) === canonical(renamed) ? [] : [{ ...rule, id: newRuleId(rule.id, digestOf(ruleset)) }];
  });
  return { ...ruleset, name, rules: [...rules, ...own, ...kept] };
}

/** The preset that a ruleset holds unchanged, if any. */
export function presetOf({ rules }: Ruleset): PresetId | undefined {
  const content = (list: Rule[]) => list.map(canonical).sort().join();
  const held = content(rules.filter(hasPresetId));
  return PRESET_IDS.find((id) => content(preset(id).rules) === held);
}
