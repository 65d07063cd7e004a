import { useEffect, useRef } from 'preact/hooks';
import { Button, TrustedButton } from '../kit/buttons';
import { Notice } from '../kit/notice';
import { t } from '../kit/text';
import type { Ceremony } from './ceremony';
import { PurposeText } from './purpose';

/** It shows from the start, because a prompt that hangs cannot be told from one that the person is slow to answer. */
export function CeremonyNotice({ ceremony: { purpose, stage, moveToWindow, cancel } }: { ceremony: Ceremony }) {
  const hasFailed = stage.is === 'failed';
  const tone = hasFailed ? 'danger' : 'info';
  const failure = t(purpose.is === 'enrolment' ? 'settings_passkey_cancelled' : 'kit_passkey_cancelled');
  return (
    <div class="toast lasting" data-tone={tone} ref={useFocusLent(hasFailed)}>
      <Notice tone={tone}>
        <strong>{hasFailed ? failure : t(`passkey_waiting_${stage.is}`)}</strong>
        {hasFailed && stage.cause ? <p>{stage.cause}</p> : null}
        <PurposeText purpose={purpose} />
        <div class="row">
          <TrustedButton onPress={moveToWindow}>
            {t(stage.is === 'window' ? 'passkey_reopen' : 'passkey_use_window')}
          </TrustedButton>
          <Button kind="link" onPress={cancel}>
            {t('passkey_cancel')}
          </Button>
        </div>
      </Notice>
    </div>
  );
}

/** The notice is far from the button that was pressed. So a failure brings the keyboard to it, and its end takes it back. */
function useFocusLent(isWanted: boolean) {
  const notice = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const pressed = document.activeElement;
    return () => {
      const isLost = document.activeElement === document.body || notice.current?.contains(document.activeElement);
      if (isLost && pressed instanceof HTMLElement) pressed.focus({ preventScroll: true });
    };
  }, []);
  useEffect(() => {
    if (isWanted) notice.current?.querySelector('button')?.focus({ preventScroll: true });
  }, [isWanted]);
  return notice;
}
