import { withClass, withPreset, withSiteBlocked } from '../../policy/edits';
import { exactOriginSchema } from '../../policy/ruleset-schema';
import type { Database } from '../../store/database';
import { readVersion } from '../../store/rulesets';
import { CommandError, type Handlers } from '../commands';
import type { Rulebook } from './rulebook';

type RuleCommand = 'publish_ruleset' | 'use_preset' | 'roll_back' | 'set_tool_class' | 'block_site';

export function ruleHandlers({ policy, publish, amend }: Rulebook, db: Database): Handlers<RuleCommand> {
  return {
    publish_ruleset: ({ ruleset, basedOn, cause }, confirm) => publish(ruleset, basedOn, cause, confirm),

    use_preset: ({ preset, basedOn }, confirm) =>
      publish(withPreset(policy().own.ruleset, preset), basedOn, 'preset', confirm),

    async roll_back({ version, basedOn }, confirm) {
      const earlier = await readVersion(db, version);
      if (!earlier) throw new CommandError('unknown_version', 'Hatchway has no such version of the rules.');
      return publish(earlier.ruleset, basedOn, 'rollback', confirm);
    },

    set_tool_class: ({ origin, tool, risk, analyzed }, confirm) =>
      amend((ruleset) => withClass(ruleset, origin, tool, risk, analyzed), 'class', confirm),

    block_site({ origin }, confirm) {
      if (!exactOriginSchema.safeParse(origin).success) throw new CommandError('invalid_origin', 'That is not a site.');
      return amend((ruleset) => withSiteBlocked(ruleset, origin), 'block_site', confirm);
    },
  };
}
