import { Button } from '../kit/buttons';
import { Notice } from '../kit/notice';
import { t } from '../kit/text';
import { announcement, currentToast } from '../kit/toast';
import { ceremony } from '../passkey/ceremony';
import { CeremonyNotice } from '../passkey/ceremony-notice';

export function LiveRegions() {
  const toast = currentToast.value;
  const { text, turn } = announcement.value;
  return (
    <>
      <div class="toasts" role="status">
        {ceremony.value && <CeremonyNotice ceremony={ceremony.value} />}
        {toast && (
          <div class="toast" data-tone={toast.tone}>
            <Notice tone={toast.tone}>
              <p>{toast.text}</p>
              {toast.tone === 'danger' && (
                <Button kind="link" onPress={() => (currentToast.value = undefined)}>
                  {t('shell_dismiss')}
                </Button>
              )}
            </Notice>
          </div>
        )}
      </div>
      {/* A new node each time, so that the same words are said again. */}
      <div class="visually-hidden" aria-live="polite">
        <p key={turn}>{text}</p>
      </div>
    </>
  );
}
