import { SIGNAL_TYPES } from '../protocol/signals';
import { evaluate } from './evaluate';
import { compilePolicy } from './policy';
import type { Ruleset } from './ruleset';

function runsConsequentialCalls(ruleset: Ruleset): boolean {
  const origin = 'https://any-site.invalid';
  const policy = compilePolicy({ own: { version: '', ruleset: { ...ruleset, mode: 'blocklist' } } });
  const { verdict } = evaluate(policy, {
    place: { origin, topOrigin: origin, frame: 'top' },
    tool: 'any_tool',
    risk: 'CONSEQUENTIAL',
    definitionRisk: 'CONSEQUENTIAL',
    scans: [{ analyzer: 'none', version: 1, digest: '', covers: [...SIGNAL_TYPES], signals: [] }],
    input: {},
    recentCalls: () => 0,
  });
  return verdict === 'allow' || verdict === 'warn';
}

/** What a valid ruleset does that its author may not expect, each as a sentence. */
export function cautionsFor(ruleset: Ruleset): string[] {
  const { mode, allowlist, rules, classes } = ruleset;
  const patterned = classes.find(({ tool }) => tool.includes('*'));
  const idle = rules.find((rule) => rule.verdict === 'allow' && !rule.repeatable);
  return [
    runsConsequentialCalls(ruleset) && 'Under these rules alone, a consequential call can run without asking.',
    mode === 'allowlist' && allowlist.length === 0 && 'The allowlist is empty, so every call is denied.',
    mode === 'blocklist' && allowlist.length > 0 && 'The allowlist has no effect, because the mode is blocklist.',
    idle && `The rule ${idle.id} allows, which overrides no stricter rule. Put the exception in that rule's scope.`,
    patterned && `The class of ${patterned.tool} has no effect, because a class takes one tool's exact name.`,
  ].filter((caution) => typeof caution === 'string');
}
