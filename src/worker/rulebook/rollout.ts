import type { Log } from '../../log/store/writer';
import { withoutRule, withRule } from '../../policy/edits';
import { issueSentence, issueWording } from '../../policy/issue-wording';
import { paused, resumed } from '../../policy/pause';
import type { Policy } from '../../policy/policy';
import type { Rule } from '../../policy/rule';
import { ruleSchema } from '../../policy/rule-schema';
import { percent } from '../../review/figures';
import { canRollOut, type Shortfall, type Stage, type Step, shortfalls, stageAfter } from '../../review/rollout';
import { withThreshold } from '../../review/thresholds';
import type { Database } from '../../store/database';
import { CommandError, type Confirm, type Handlers } from '../commands';
import { type FreshReplay, replayFresh } from './rollout-replay';
import type { Rulebook } from './rulebook';

export type RolloutDeps = { db: Database; log: Pick<Log, 'append'>; rulebook: Pick<Rulebook, 'policy' | 'publish'> };

type Move = { rule: Rule; step: Step | 'tune'; from: Stage; to: Stage };

function checked(candidate: unknown): Rule {
  const { data, error } = ruleSchema.safeParse(candidate, { error: issueWording });
  if (!data) throw new CommandError('invalid_rule', `${error.issues.slice(0, 1).map(issueSentence)}.`);
  if (!canRollOut(data)) throw new CommandError('invalid_rule', 'Only a rule that asks or denies can be rolled out.');
  return data;
}

function ruleIn({ own }: Policy, id: string): Rule {
  const rule = own.ruleset.rules.find((rule) => rule.id === id);
  if (!rule) throw new CommandError('no_such_rule', 'That rule is not among your rules.');
  return checked(rule);
}

function moved(rule: Rule, step: Move['step'], stage: Rule['stage']): Rule {
  if (step === 'pause') return paused(rule);
  if (step === 'resume') return resumed(rule);
  return step === 'tune' ? rule : { ...rule, stage };
}

function shortfallClause({ measure, needed, actual }: Shortfall): string {
  if (measure === 'labelled') return `${needed} labelled calls (it has ${actual})`;
  if (measure === 'falsePositives') return `to stop no call that you wanted (it would stop ${actual})`;
  return `${percent(needed)}% ${measure} (it has ${actual === null ? 'none yet' : `${percent(actual)}%`})`;
}

export function rolloutHandlers(deps: RolloutDeps): Handlers<'start_rollout' | 'move_rule' | 'tune_rule'> {
  const { db, log, rulebook } = deps;

  /** Spares a replay that could not be used. `publish` compares the version again, and that is what counts. */
  function policyAt(basedOn: string): Policy {
    const policy = rulebook.policy();
    if (policy.own.version === basedOn) return policy;
    throw new CommandError('conflict', 'The rules were changed elsewhere meanwhile. Check them, then try again.');
  }

  async function earned(policy: Policy, { rule, to }: Move): Promise<FreshReplay> {
    const replay = await replayFresh(db, policy, rule);
    const missing = shortfalls(to, replay.figures).map(shortfallClause);
    if (missing.length === 0) return replay;
    throw new CommandError(
      'not_earned',
      `Nothing changed. The rule needs ${new Intl.ListFormat('en').format(missing)}.`,
    );
  }

  async function carryOut(policy: Policy, move: Move, confirm: Confirm) {
    const { rule, step, from, to } = move;
    // Taking force away never waits for a replay.
    const replay = step === 'promote' || step === 'tune' ? await earned(policy, move) : undefined;
    const { ruleset, version: basedOn } = policy.own;
    const next = to === 'draft' ? withoutRule(ruleset, rule.id) : withRule(ruleset, moved(rule, step, to));
    const { version } = await rulebook.publish(next, basedOn, 'edit', confirm);
    const value = { rule: rule.id, step, from, to, ruleset: version, ...replay };
    await log.append({ kind: 'setting', name: 'rollout', value }, { durable: true });
    return value;
  }

  return {
    async start_rollout({ rule: candidate, basedOn }, confirm) {
      const [policy, rule] = [policyAt(basedOn), checked(candidate)];
      if (policy.own.ruleset.rules.some(({ id }) => id === rule.id)) {
        throw new CommandError('invalid_step', 'That rule is among your rules already.');
      }
      return carryOut(policy, { rule, step: 'promote', from: 'draft', to: 'shadow' }, confirm);
    },

    async move_rule({ id, step, basedOn }, confirm) {
      const policy = policyAt(basedOn);
      const rule = ruleIn(policy, id);
      const from = rule.stage ?? 'block';
      const to = stageAfter(rule, from, step);
      if (!to) throw new CommandError('invalid_step', `A rule at the stage "${from}" cannot take that step.`);
      return carryOut(policy, { rule, step, from, to }, confirm);
    },

    async tune_rule({ id, threshold, value, basedOn }, confirm) {
      const policy = policyAt(basedOn);
      const tuned = withThreshold(ruleIn(policy, id), threshold, value);
      if (!tuned) throw new CommandError('invalid_step', 'The rule has no such threshold.');
      const stage = tuned.stage ?? 'block';
      return carryOut(policy, { rule: checked(tuned), step: 'tune', from: stage, to: stage }, confirm);
    },
  };
}
