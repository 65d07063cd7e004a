import type { PanelState } from '../../protocol/panel-state';
import { Badge } from '../kit/badges';
import { TrustedButton } from '../kit/buttons';
import { formatTime } from '../kit/format';
import { Disclosure, Section } from '../kit/section';
import { Segmented } from '../kit/segmented';
import { send, sendNewPasskey } from '../kit/send';
import { panelState } from '../kit/state';
import { Loading } from '../kit/states';
import { t } from '../kit/text';

export const enrol = () => sendNewPasskey(t('settings_passkey_enrolled'));

export function PasskeySection() {
  const state = panelState.value;
  const passkey = state?.passkey;
  const isRequired = state?.locks.isPasskeyRequired;
  return (
    <Section
      name="passkey"
      title={t('settings_passkey')}
      action={passkey && <Badge tone="good">{t('settings_passkey_on')}</Badge>}
    >
      {!state && <Loading />}
      {isRequired && <p>{t('settings_passkey_required')}</p>}
      {passkey && !isRequired && <Enrolled passkey={passkey} />}
      {state && !passkey && (
        <>
          <p class="muted">{t('settings_passkey_why')}</p>
          <TrustedButton onPress={enrol}>{t('settings_passkey_enrol')}</TrustedButton>
        </>
      )}
      <Disclosure summary={t('settings_passkey_lost')}>
        <p>{t('settings_passkey_lost_why')}</p>
        {isRequired && <p>{t('settings_passkey_lost_admin')}</p>}
        <ol>
          <li>{t('settings_passkey_lost_export')}</li>
          <li>{t('settings_passkey_lost_reinstall')}</li>
          <li>{t('settings_passkey_lost_import')}</li>
        </ol>
      </Disclosure>
    </Section>
  );
}

function Enrolled({ passkey }: { passkey: NonNullable<PanelState['passkey']> }) {
  return (
    <>
      <p class="muted">{t('settings_passkey_since', formatTime(passkey.enrolledAt))}</p>
      <Segmented
        label={t('settings_passkey_scope')}
        value={passkey.everyApproval ? 'every' : 'chosen'}
        options={(['chosen', 'every'] as const).map((value) => ({ value, label: t(`settings_passkey_${value}`) }))}
        onChoose={(scope) => send({ type: 'set_passkey_scope', everyApproval: scope === 'every' })}
      />
      <TrustedButton kind="danger" onPress={() => send({ type: 'remove_passkey' }, t('settings_passkey_removed'))}>
        {t('settings_passkey_remove')}
      </TrustedButton>
    </>
  );
}
