import { canonical } from '../protocol/canonical';
import { coversRule } from './covers-rule';
import { isPresetRule } from './edits';
import { contentOf, withOwnId } from './identity';
import { isEnforced } from './queries';
import type { Rule } from './rule';
import { classKey, type Ruleset, type ToolClass } from './ruleset';

export type Merged = {
  ruleset: Ruleset;
  /** The file's classes for tools that the person has classed otherwise. */
  setAside: ToolClass[];
  /** The person's rules that stay paused or on trial, though the file has them in force. */
  resting: Rule[];
};

function newRules(mine: Rule[], theirs: Rule[]): Rule[] {
  const byId = new Map(mine.map((rule) => [rule.id, rule]));
  const said = (rule: Rule) => `${rule.stage ?? 'block'} ${contentOf(rule)}`;
  const held = new Set(mine.map(said));
  const fileIds = new Set(theirs.map(({ id }) => id));
  return theirs.flatMap((rule) => {
    if (held.has(said(rule))) return [];
    const namesake = byId.get(rule.id);
    if (!namesake) return [rule];
    // A rule that the person has paused stays paused, and an export's milder preset would add nothing.
    const isResting = namesake.stage !== undefined && contentOf(namesake) === contentOf(rule);
    if (isResting || (isPresetRule(rule) && coversRule(namesake, rule))) return [];
    const renamed = withOwnId(rule);
    return byId.has(renamed.id) || fileIds.has(renamed.id) ? [] : [renamed];
  });
}

/** Adds what a file has and the ruleset lacks. Nothing of the person's is replaced, and nothing is added twice. */
export function merged(mine: Ruleset, file: Ruleset): Merged {
  const listed = new Set(mine.allowlist.map(canonical));
  const classed = new Map(mine.classes.map(({ origin, tool, risk }) => [classKey(origin, tool), risk]));
  const myRisk = ({ origin, tool }: ToolClass) => classed.get(classKey(origin, tool));
  const rules = [...mine.rules, ...newRules(mine.rules, file.rules)];
  const inForce = (list: Rule[]) => new Set(list.filter(isEnforced).map(contentOf));
  const [wanted, held] = [inForce(file.rules), inForce(rules)];
  return {
    ruleset: {
      ...mine,
      mode: file.mode === 'allowlist' ? file.mode : mine.mode,
      allowlist: [...mine.allowlist, ...file.allowlist.filter((listing) => !listed.has(canonical(listing)))],
      classes: [...mine.classes, ...file.classes.filter((entry) => !myRisk(entry))],
      rules,
    },
    resting: mine.rules.filter((rule) => wanted.has(contentOf(rule)) && !held.has(contentOf(rule))),
    setAside: file.classes.filter((entry) => (myRisk(entry) ?? entry.risk) !== entry.risk),
  };
}
