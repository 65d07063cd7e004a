import { useEffect, useRef } from 'preact/hooks';
import { Button } from '../kit/buttons';
import { ErrorState, Loading } from '../kit/states';
import { t } from '../kit/text';
import { CallSummary } from './list/call-summary';
import { useRead } from './source';
import { Story } from './story/story';

/** The call that another view pointed to. It stands above the list, which may be filtered or far past it. */
export function RequestedCall({ seq, onClose }: { seq: number; onClose: () => void }) {
  const query = useRead(({ reader }) => reader.story(seq), [seq]);
  const box = useRef<HTMLElement>(null);
  useEffect(() => box.current?.focus(), []);
  function close(): void {
    document.getElementById('tab-activity')?.focus();
    onClose();
  }
  return (
    <section class="box stack log-requested" ref={box} tabIndex={-1} aria-labelledby="requested-call">
      <div class="spread">
        <h2 id="requested-call" class="section-title">
          {t('activity_requested', String(seq))}
        </h2>
        <Button kind="link" onPress={close}>
          {t('activity_close')}
        </Button>
      </div>
      {query.phase === 'loading' && <Loading />}
      {query.phase === 'failed' && <ErrorState message={query.message} />}
      {query.phase === 'ready' && !query.value && <p class="muted">{t('activity_requested_gone')}</p>}
      {query.phase === 'ready' && query.value && (
        <>
          <CallSummary row={query.value} />
          <Story row={query.value} />
        </>
      )}
    </section>
  );
}
