import type { Decision } from '../../../log/format/event';
import { waitedForPlan } from '../../../log/format/plan-step';
import { describeRule } from '../../../policy/describe';
import { BUILT_IN_IDS, type Rule } from '../../../policy/rule';
import type { Verdict } from '../../../protocol/tool';
import { readVersion } from '../../../store/rulesets';
import type { Tone } from '../../kit/notice';
import { readyValue } from '../../kit/query';
import { SiteText, ToolName } from '../../kit/site-text';
import { rich, t } from '../../kit/text';
import { useRead } from '../source';
import { GrantId } from './grant-id';
import { LoggedWords } from './logged-words';
import { Reason } from './reason';
import { Step } from './step';

const TONES: Record<Verdict, Tone> = { allow: 'good', warn: 'warn', ask: 'info', deny: 'danger' };
const BUILT_IN = ['default', 'allowlist', 'managed'] as const;

/** Who or what decided, in the words of the rules as they stood then. */
export function Decided({ decision }: { decision: Decision }) {
  const { decided_by: decider, verdict, action, status, matched, shadowed = [], warned = [] } = decision;
  const ruleId = decider.by === 'rule' ? decider.id : undefined;
  const others = matched.filter((id) => id !== ruleId && !warned.includes(id));
  return (
    <Step title={t('activity_step_decision')} tone={TONES[verdict]}>
      {decider.by === 'rule' && <ByRule id={decider.id} decision={decision} />}
      {decider.by === 'grant' && !decision.trusts?.includes(decider.id) && (
        <p>{rich('activity_by_grant', <GrantId id={decider.id} />)}</p>
      )}
      {decision.trusts?.map((id) => (
        <p key={id}>{rich('activity_by_trust', <GrantId id={id} />)}</p>
      ))}
      {decision.corrects && <p>{t('activity_corrects', String(decision.corrects))}</p>}
      {decider.by === 'pause' && <p>{t('activity_by_pause', t(`activity_verdict_${verdict}`))}</p>}
      {decider.by === 'hatchway' && (
        <>
          <p>{t(`activity_by_hatchway_${action}`)}</p>
          <Reason code={decision.reason_code} />
        </>
      )}
      {waitedForPlan(decision) && <p>{t('activity_waited_for_plan')}</p>}
      {decision.reason_code === 'indeterminate' && <p>{t('activity_indeterminate')}</p>}
      {action === 'refuse' && <p>{rich('activity_refused', <code>{status ?? 'POLICY_DENIED'}</code>)}</p>}
      <RuleIds sentence="rules_warned_by" ids={warned.filter((id) => id !== ruleId)} />
      <RuleIds sentence={ruleId ? 'activity_also_matched' : 'activity_matched'} ids={others} />
      <RuleIds sentence="activity_shadowed" ids={shadowed} />
    </Step>
  );
}

type Ruled = Pick<Decision, 'verdict'> & Partial<Pick<Decision, 'ruleset' | 'managed_ruleset'>>;

export function ByRule({ id, decision: { verdict, ruleset, managed_ruleset } }: { id: string; decision: Ruled }) {
  const found = readyValue(
    useRead(
      async ({ db }): Promise<{ own?: Rule; managed?: Rule }> => {
        const ruleIn = async (version = '') =>
          (await readVersion(db, version))?.ruleset.rules.find((rule) => rule.id === id);
        return { own: await ruleIn(ruleset), managed: await ruleIn(managed_ruleset) };
      },
      [id, ruleset, managed_ruleset],
    ),
  );
  const builtIn = BUILT_IN.find((name) => BUILT_IN_IDS[name] === id);
  if (builtIn) return <p>{t(`activity_by_${builtIn}`)}</p>;
  return (
    <>
      <p>{rich(`activity_by_rule_${verdict}`, <ToolName name={id} />)}</p>
      {found?.managed && <p class="muted small">{t('activity_managed_rule')}</p>}
      {found?.managed && <LoggedWords text={describeRule(found.managed)} />}
      {found?.managed && found.own && <p class="muted small">{t('activity_own_rule')}</p>}
      {found?.own && <LoggedWords text={describeRule(found.own)} />}
    </>
  );
}

type Sentence = 'activity_matched' | 'activity_also_matched' | 'activity_shadowed' | 'rules_warned_by';

export function RuleIds({ sentence, ids }: { sentence: Sentence; ids: string[] }) {
  if (ids.length === 0) return null;
  return <p class="muted small">{rich(sentence, <SiteText text={ids.join(', ')} code limit={200} />)}</p>;
}
