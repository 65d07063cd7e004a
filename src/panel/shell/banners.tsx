import { TrustedButton } from '../kit/buttons';
import { formatTime } from '../kit/format';
import { Notice } from '../kit/notice';
import { Origin } from '../kit/origin';
import { send } from '../kit/send';
import { panelState, unreachable } from '../kit/state';
import { rich, t } from '../kit/text';

/** What the person must know in every view: that calls are being refused, or are not being checked. */
export function Banners() {
  const fault = unreachable.value ? 'unreachable' : panelState.value?.fault;
  return (
    <>
      {fault && (
        <Notice tone="danger" alert>
          <strong>{t('shell_fault')}</strong>
          <p>{t(`shell_fault_${fault}`)}</p>
        </Notice>
      )}
      {panelState.value?.pauses.map(({ origin, until }) => (
        <Notice tone="warn" key={origin}>
          <p>
            {rich(
              until ? 'shell_paused_until' : 'shell_paused',
              <Origin origin={origin} brief />,
              until && formatTime(until),
            )}
          </p>
          <TrustedButton onPress={() => send({ type: 'resume_site', origin }, t('shell_resumed'))}>
            {t('shell_resume')}
          </TrustedButton>
        </Notice>
      ))}
    </>
  );
}
