import { useId, useState } from 'preact/hooks';
import type { Rule } from '../../policy/rule';
import type { Figures } from '../../review/figures';
import { lapses, type Stage, type Step, shortfalls, stageAfter } from '../../review/rollout';
import { Badge } from '../kit/badges';
import { Button, TrustedButton } from '../kit/buttons';
import { Notice } from '../kit/notice';
import { t } from '../kit/text';
import { shortfallText } from './wording';

const TRACK = ['draft', 'shadow', 'warn', 'block'] as const;
const PROMOTIONS = { draft: 'shadow', shadow: 'warn', warn: 'block' } as const;

export function StageTrack({ stage }: { stage: Stage }) {
  if (stage === 'paused')
    return (
      <p>
        <Badge tone="neutral">{t('kit_stage_paused')}</Badge>
      </p>
    );
  return (
    <ol class="learning-track" aria-label={t('learning_stages')}>
      {TRACK.map((each, index) => (
        <li key={each} aria-current={each === stage ? 'step' : undefined} data-reached={index <= TRACK.indexOf(stage)}>
          {t(`kit_stage_${each}`)}
        </li>
      ))}
    </ol>
  );
}

type Props = {
  rule: Rule;
  stage: Stage;
  figures: Figures | undefined;
  /** The figures take in every label, so the worker's replay would give the same. */
  isExact: boolean;
  /** The id of the rule's sentence. */
  about: string;
  onStep: (step: Step) => Promise<unknown>;
  onDismiss: () => void;
};

export function RolloutSteps({ rule, stage, figures, isExact, about, onStep, onDismiss }: Props) {
  const needsId = useId();
  const [isChecking, setChecking] = useState(false);
  const next = stage === 'block' || stage === 'paused' ? undefined : PROMOTIONS[stage];
  const fallen = figures ? lapses(stage, figures) : [];
  const missing = figures && next ? shortfalls(next, figures) : [];

  function promote(): Promise<unknown> {
    setChecking(true);
    return onStep('promote').finally(() => setChecking(false));
  }

  function button(step: Exclude<Step, 'promote'>) {
    const to = stageAfter(rule, stage, step);
    const kind = step === 'roll_back' && fallen.length > 0 ? 'primary' : undefined;
    return (
      to && (
        <TrustedButton kind={kind} aria-describedby={about} onPress={() => onStep(step)}>
          {t(to === 'draft' ? 'learning_remove' : `learning_${step}`)}
        </TrustedButton>
      )
    );
  }

  return (
    <>
      {fallen.length > 0 && (
        <Notice tone="warn">
          <strong>{t('learning_flagged')}</strong>
          <p>{fallen.map(shortfallText).join(' ')}</p>
        </Notice>
      )}
      {next && missing.length > 0 && fallen.length === 0 && (
        <p class="muted small" id={needsId}>
          {t(`learning_not_yet_${next}`)} {missing.map(shortfallText).join(' ')}
        </p>
      )}
      <div class="row">
        {next && fallen.length === 0 && (
          <TrustedButton
            kind={missing.length === 0 ? 'primary' : undefined}
            disabled={isExact && missing.length > 0}
            aria-describedby={missing.length > 0 ? needsId : about}
            onPress={promote}
          >
            {t(`learning_promote_${next}`)}
          </TrustedButton>
        )}
        {button('resume')}
        {button('pause')}
        {button('roll_back')}
        {stage === 'draft' && (
          <Button aria-describedby={about} onPress={onDismiss}>
            {t('learning_dismiss')}
          </Button>
        )}
      </div>
      {isChecking && (
        <p class="muted small" role="status">
          {t('learning_checking')}
        </p>
      )}
    </>
  );
}
