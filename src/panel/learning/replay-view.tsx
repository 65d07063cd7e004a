import { useEffect } from 'preact/hooks';
import type { Figures } from '../../review/figures';
import type { Judge } from '../../review/judge';
import type { ReplayResult } from '../../review/replay';
import { Button } from '../kit/buttons';
import { ErrorState } from '../kit/states';
import { plural, t } from '../kit/text';
import { Changes } from './changes';
import { MatrixTable } from './matrix-table';
import { useReplay } from './use-replay';

function Findings({ result }: { result: ReplayResult }) {
  const { calls, changed, prompts, unjudged, figures, target } = result;
  if (calls === 0) return <p role="status">{t('learning_no_calls')}</p>;
  const notes = [
    prompts.saved > 0 && plural('learning_prompts_saved', prompts.saved),
    prompts.added > 0 && plural('learning_prompts_added', prompts.added),
    unjudged.not_kept > 0 && plural('learning_not_kept', unjudged.not_kept),
    unjudged.redacted > 0 && plural('learning_redacted', unjudged.redacted),
  ];
  return (
    <>
      <p role="status">
        <strong>{plural('learning_changed', calls, changed)}</strong> {notes.filter(Boolean).join(' ')}
      </p>
      {figures.labelled > 0 ? <MatrixTable {...{ figures, target }} /> : <p class="muted">{t('learning_no_labels')}</p>}
      {changed > 0 && <Changes result={result} />}
    </>
  );
}

type Props = { makeJudge: () => Judge; inputs: unknown[]; onFigures?: (figures: Figures) => void };

/** Starts a replay as soon as it shows. */
export function ReplayView({ makeJudge, inputs, onFigures }: Props) {
  const { state, cancel, again } = useReplay(makeJudge, inputs);
  const isRunning = state.phase === 'running';
  useEffect(() => {
    if (state.phase === 'done') onFigures?.(state.result.figures);
  }, [state]);
  return (
    <div class="stack learning-replay">
      {isRunning && <progress value={state.share} aria-label={t('learning_replaying')} />}
      {state.phase === 'done' && <Findings result={state.result} />}
      {state.phase === 'cancelled' && <p role="status">{t('learning_cancelled')}</p>}
      {state.phase === 'failed' && <ErrorState message={state.message} />}
      {/* One button for both, so that it keeps the focus. */}
      <Button kind="link" onPress={isRunning ? cancel : again}>
        {t(isRunning ? 'learning_cancel' : 'learning_again')}
      </Button>
    </div>
  );
}
