// Someone else's export, read-only. Nothing here may import the panel's connection or its database.

import { useEffect, useState } from 'preact/hooks';
import { Button } from '../../kit/buttons';
import { formatBytes } from '../../kit/format';
import { Icon } from '../../kit/icon';
import { Notice } from '../../kit/notice';
import { SiteText } from '../../kit/site-text';
import { ErrorBoundary, ErrorState } from '../../kit/states';
import { t } from '../../kit/text';
import { useFilePicker } from '../../kit/use-file-picker';
import { LogBrowser } from '../log-browser';
import { Progress } from '../progress';
import { SourceContext } from '../source';
import { useDrop } from './use-drop';
import { type ReviewState, useReview } from './use-review';
import { VerificationView } from './verification';
import './reviewer.css';

export function ReviewerPage() {
  const { state, open, close } = useReview();
  const [hasSeveral, setHasSeveral] = useState(false);
  const { input, pick } = useFilePicker('.json,application/json', (file) => take([file]));
  const isDragging = useDrop(take);
  useEffect(() => {
    document.title = t('activity_reviewer_title');
  }, []);

  function take([file, ...others]: File[]): void {
    setHasSeveral(others.length > 0);
    if (file && others.length === 0) void open(file);
  }

  return (
    <div class="reviewer" data-dragging={isDragging}>
      <header>
        <h1 class="row">
          <Icon name="hatch" />
          {t('activity_reviewer_title')}
        </h1>
        {state.phase !== 'waiting' && (
          <>
            <p class="grow">
              <SiteText text={state.file.name} code fixed limit={100} />{' '}
              <span class="muted small">{formatBytes(state.file.size)}</span>
            </p>
            <Button onPress={pick}>{t('activity_open_another')}</Button>
            <Button onPress={close}>{t('activity_close')}</Button>
          </>
        )}
        {input}
      </header>
      <main class="stack">
        {hasSeveral && (
          <Notice tone="warn" alert>
            {t('activity_one_file')}
          </Notice>
        )}
        {state.phase === 'waiting' && <Invitation onPick={pick} />}
        {state.phase === 'verifying' && (
          <Progress label={t('activity_verifying')} share={state.share} onCancel={close} />
        )}
        {state.phase === 'failed' && <ErrorState message={t('activity_read_failed', state.message)} onRetry={pick} />}
        {state.phase === 'open' && <Opened key={state.source.db.name} {...state} />}
      </main>
    </div>
  );
}

function Invitation({ onPick }: { onPick: () => void }) {
  return (
    <section class="state reviewer-drop">
      <Icon name="hatch" />
      <h2>{t('activity_drop')}</h2>
      <p>{t('activity_drop_hint')}</p>
      <Button kind="primary" onPress={onPick}>
        {t('activity_choose_file')}
      </Button>
    </section>
  );
}

function Opened({ review: { verification }, source, hasEvents }: Extract<ReviewState, { phase: 'open' }>) {
  const [insists, setInsists] = useState(false);
  return (
    <SourceContext.Provider value={source}>
      <VerificationView verification={verification} />
      {!verification.intact && hasEvents && (
        <Button onPress={() => setInsists(!insists)}>
          {t(insists ? 'activity_hide_events' : 'activity_show_anyway')}
        </Button>
      )}
      {insists && (
        <div class="reviewer-unverified">
          <Notice tone="danger">{t('activity_unverified')}</Notice>
        </div>
      )}
      {(verification.intact || insists) && (
        <ErrorBoundary>
          <LogBrowser />
        </ErrorBoundary>
      )}
    </SourceContext.Provider>
  );
}
