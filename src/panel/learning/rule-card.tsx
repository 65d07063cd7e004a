import { useId, useMemo, useRef, useState } from 'preact/hooks';
import { describeRule } from '../../policy/describe';
import { resumed } from '../../policy/pause';
import type { Policy } from '../../policy/policy';
import type { Rule } from '../../policy/rule';
import { canonical } from '../../protocol/canonical';
import type { Figures } from '../../review/figures';
import type { LabelledCall } from '../../review/labels';
import { type Stage, type Step, stageAfter } from '../../review/rollout';
import { labelledFigures, ruleJudge } from '../../review/rule-judge';
import { RECENT_LABELS } from '../../review/survey';
import { hasThreshold, type Setting, type Tuning } from '../../review/thresholds';
import { Disclosure } from '../kit/section';
import { send } from '../kit/send';
import { t } from '../kit/text';
import { Sentence } from '../rules/sentence';
import { Fired } from './fired';
import { ReplayView } from './replay-view';
import { RolloutSteps, StageTrack } from './rollout-steps';
import { Tuners } from './tuner';
import { scoreText } from './wording';

type Props = { policy: Policy; rule: Rule; calls: LabelledCall[]; onDismiss: () => void; onLeave: () => void };

/** A rule with no stage is a draft, and not in the ruleset. */
export function RuleCard({ policy, rule: given, calls, onDismiss, onLeave }: Props) {
  const [about, card] = [useId(), useRef<HTMLLIElement>(null)];
  const [tunedDraft, setTunedDraft] = useState<Rule>();
  const [replayed, setReplayed] = useState<Figures>();
  const stage: Stage = given.stage ?? 'draft';
  const rule = (stage === 'draft' && tunedDraft) || given;
  const inputs = [policy, canonical(rule), calls];
  const quick = useMemo(() => labelledFigures(policy, rule, calls), inputs);
  // A rate depends on the calls without a label too, so only a whole replay can give its figures.
  const hasRate = rule.when?.rate !== undefined;
  const figures = hasRate ? replayed : quick;
  const basedOn = policy.own.version;

  async function take(step: Step): Promise<void> {
    const next = stageAfter(rule, stage, step) ?? stage;
    const { ok } = await send(
      stage === 'draft' ? { type: 'start_rollout', rule, basedOn } : { type: 'move_rule', id: rule.id, step, basedOn },
      t(`learning_now_${next}`),
    );
    // The button may be gone, or stand for the next step: a second press must not take that too.
    if (ok && (next === 'draft' || (step === 'resume' && !resumed(rule).stage))) onLeave();
    else if (ok) card.current?.focus({ preventScroll: true });
  }

  function tune({ key }: Tuning, { value, rule: tuned }: Setting): unknown {
    if (stage === 'draft') return setTunedDraft(tuned);
    return send({ type: 'tune_rule', id: rule.id, threshold: key, value, basedOn }, t('learning_tuned'));
  }

  return (
    <li class="stack learning-card" tabIndex={-1} ref={card}>
      <StageTrack stage={stage} />
      <div class="stack tight">
        <p id={about} class="learning-subject">
          <Sentence text={describeRule(rule)} />
        </p>
        {figures && figures.labelled > 0 && <p>{scoreText(figures)}</p>}
        <p class="muted small">
          {t(`learning_means_${stage}`)}{' '}
          {stage === 'paused' && t('learning_resumes', t(`kit_stage_${resumed(rule).stage ?? 'block'}`))}
        </p>
        {stage !== 'draft' && <Fired id={rule.id} />}
      </div>
      <RolloutSteps
        {...{ rule, stage, figures, about, onDismiss }}
        isExact={!hasRate && calls.length < RECENT_LABELS}
        onStep={take}
      />
      <div>
        <Disclosure summary={t('learning_replay')} open={hasRate}>
          <ReplayView makeJudge={() => ruleJudge(policy, rule)} inputs={inputs} onFigures={setReplayed} />
        </Disclosure>
        {hasThreshold(rule) && (
          <Disclosure summary={t('learning_tune')}>
            <Tuners {...{ policy, rule, calls }} onUse={tune} />
          </Disclosure>
        )}
      </div>
    </li>
  );
}
