// How long a request waits, and what becomes of its page meanwhile.

import { REQUEST_MINUTES } from '../../protocol/preferences';
import { siteOf } from '../../protocol/site';
import { isOpaque } from '../../protocol/tool';
import { Badge } from '../kit/badges';
import { TrustedButton } from '../kit/buttons';
import { formatMinutes } from '../kit/format';
import { Origin } from '../kit/origin';
import { Disclosure, Section } from '../kit/section';
import { Segmented } from '../kit/segmented';
import { send } from '../kit/send';
import { panelState } from '../kit/state';
import { t } from '../kit/text';

const setHold = (isOn: boolean, origin?: string) => send({ type: 'set_hold', isOn, origin });

export function WaitingSection() {
  const state = panelState.value;
  if (!state) return null;
  const { preferences, isHoldRequired, neverHeld } = state;
  return (
    <Section
      name="waiting"
      title={t('settings_waiting')}
      action={isHoldRequired && <Badge tone="info">{t('settings_hold_required')}</Badge>}
    >
      <Segmented
        label={t('settings_request_life')}
        value={String(preferences.requestMinutes)}
        options={REQUEST_MINUTES.map((minutes) => ({ value: String(minutes), label: formatMinutes(minutes) }))}
        onChoose={(minutes) => send({ type: 'set_request_life', minutes: Number(minutes) })}
      />
      {!isHoldRequired && (
        <Segmented
          label={t('settings_hold')}
          value={preferences.hold === 'on' ? 'on' : 'off'}
          options={(['on', 'off'] as const).map((value) => ({ value, label: t(`settings_hold_${value}`) }))}
          onChoose={(value) => setHold(value === 'on')}
        />
      )}
      <p class="muted small">{t('settings_hold_why')}</p>
      {!isHoldRequired && neverHeld.length > 0 && (
        <ul class="list">
          {neverHeld.map((origin) => (
            <li key={origin} class="spread">
              <span id={`never-held-${origin}`}>
                {t('settings_never_held')} <Origin origin={origin} brief />
              </span>
              <TrustedButton aria-describedby={`never-held-${origin}`} onPress={() => setHold(true, origin)}>
                {t('settings_hold_again')}
              </TrustedButton>
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}

/** For an install from before there was a hold, until the person has answered. */
export function HoldOffer() {
  const state = panelState.value;
  if (state?.preferences.hold !== 'unasked' || state.isHoldRequired) return null;
  return (
    <Section title={t('settings_hold_offer')}>
      <p>{t('settings_hold_why')}</p>
      <div class="row">
        <TrustedButton kind="primary" onPress={() => setHold(true)}>
          {t('settings_hold_accept')}
        </TrustedButton>
        <TrustedButton onPress={() => setHold(false)}>{t('settings_hold_decline')}</TrustedButton>
      </div>
    </Section>
  );
}

export function SiteHold({ origin }: { origin: string }) {
  const state = panelState.value;
  if (state?.preferences.hold !== 'on' || state.isHoldRequired || isOpaque(origin)) return null;
  const off = state.neverHeld.find((other) => siteOf(other) === siteOf(origin));
  return (
    <Disclosure summary={t(off ? 'settings_site_hold_off' : 'settings_site_hold_on')}>
      <p class="muted">{t('settings_hold_why')}</p>
      <TrustedButton onPress={() => setHold(!!off, off ?? origin)}>
        {t(off ? 'settings_hold_again' : 'settings_never_hold')}
      </TrustedButton>
    </Disclosure>
  );
}
