import { useEffect, useRef } from 'preact/hooks';
import type { Policy } from '../../policy/policy';
import { currentView } from '../kit/navigation';
import { Disclosure, Section } from '../kit/section';
import { log } from '../kit/state';
import { ErrorBoundary, ErrorState } from '../kit/states';
import { t } from '../kit/text';
import { Candidates } from './candidates';
import { RulesetReplay } from './ruleset-replay';
import { surveyed, updateSurvey } from './surveyed';
import './learning.css';

export function LearningSection({ policy }: { policy: Policy }) {
  const intro = useRef<HTMLParagraphElement>(null);
  useEffect(() => void updateSurvey(), [currentView.value, log.value]);
  const state = surveyed.value;
  return (
    <Section title={t('learning_title')}>
      <p class="muted learning-intro" tabIndex={-1} ref={intro}>
        {t('learning_intro')}
      </p>
      <ErrorBoundary>
        {state.phase === 'reading' && (
          <label class="stack tight muted small learning-reading">
            {t('learning_reading')}
            <progress value={state.share} />
          </label>
        )}
        {state.phase === 'failed' && <ErrorState message={state.message} onRetry={updateSurvey} />}
        {state.phase === 'ready' && (
          <Candidates policy={policy} calls={state.calls} onLeave={() => intro.current?.focus()} />
        )}
        <Disclosure summary={t('learning_try')}>
          <RulesetReplay policy={policy} />
        </Disclosure>
      </ErrorBoundary>
    </Section>
  );
}
