import { messageOf } from '../../protocol/message-of';
import type { PanelState } from '../../protocol/panel-state';
import { Badge } from '../kit/badges';
import { TrustedButton } from '../kit/buttons';
import { formatTime } from '../kit/format';
import { Disclosure, Section } from '../kit/section';
import { Segmented } from '../kit/segmented';
import { send } from '../kit/send';
import { panelState } from '../kit/state';
import { Loading } from '../kit/states';
import { t } from '../kit/text';
import { toast } from '../kit/toast';
import { createPasskey } from '../kit/webauthn';

async function enrol(): Promise<void> {
  try {
    await send({ type: 'enrol_passkey', passkey: await createPasskey() }, t('settings_passkey_enrolled'));
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === 'NotAllowedError';
    toast(cancelled ? t('settings_passkey_cancelled') : t('settings_passkey_failed', messageOf(error)), 'danger');
  }
}

export function PasskeySection() {
  const state = panelState.value;
  const passkey = state?.passkey;
  return (
    <Section title={t('settings_passkey')} action={passkey && <Badge tone="good">{t('settings_passkey_on')}</Badge>}>
      {!state && <Loading />}
      {passkey && <Enrolled passkey={passkey} />}
      {state && !passkey && (
        <>
          <p class="muted">{t('settings_passkey_why')}</p>
          <TrustedButton onPress={enrol}>{t('settings_passkey_enrol')}</TrustedButton>
        </>
      )}
      <Disclosure summary={t('settings_passkey_lost')}>
        <p>{t('settings_passkey_lost_why')}</p>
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
