import { TrustedButton } from '../kit/buttons';
import { formatTime } from '../kit/format';
import { Notice } from '../kit/notice';
import { Origin } from '../kit/origin';
import { send } from '../kit/send';
import { SiteText } from '../kit/site-text';
import { panelState, unreachable } from '../kit/state';
import { rich, t } from '../kit/text';
import { enrol } from '../settings/passkey-section';
import { SiteAccessWarning } from '../tools/site-access';

/** What the person must know in every view: that calls are being refused or are not being checked, or that they wait for a passkey or a page is held. */
export function Banners() {
  const fault = unreachable.value ? 'unreachable' : panelState.value?.fault;
  return (
    <>
      {panelState.value?.hasSiteAccess === false && <SiteAccessWarning />}
      {fault && (
        <Notice tone="danger" alert>
          <strong>{t('shell_fault')}</strong>
          <p>{t(`shell_fault_${fault}`)}</p>
        </Notice>
      )}
      {panelState.value?.locks.isPasskeyRequired && !panelState.value.passkey && !fault && (
        <Notice tone="warn">
          <p>{t('shell_passkey_required')}</p>
          <TrustedButton onPress={enrol}>{t('shell_passkey_enrol')}</TrustedButton>
        </Notice>
      )}
      {panelState.value?.holds.map(({ site, cause, until }) => (
        <div class="held" key={site}>
          <p class="small grow">
            {rich(`shell_held_${cause}`, <SiteText text={site} fixed limit={60} />, until && formatTime(until))}
          </p>
          <TrustedButton onPress={() => send({ type: 'release_page', site }, t('shell_released'))}>
            {t('shell_release')}
          </TrustedButton>
        </div>
      ))}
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
