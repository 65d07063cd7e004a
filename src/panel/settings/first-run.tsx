import { signal } from '@preact/signals';
import { presetOf } from '../../policy/edits';
import { PRESET_IDS, type PresetId } from '../../policy/presets';
import { readInForce } from '../../store/rulesets';
import { Button } from '../kit/buttons';
import { database } from '../kit/database';
import { Icon } from '../kit/icon';
import { readyValue, useQuery } from '../kit/query';
import { Segmented } from '../kit/segmented';
import { send } from '../kit/send';
import { log, panelState } from '../kit/state';
import { ErrorState } from '../kit/states';
import { t } from '../kit/text';
import { presetKey, presetName } from '../rules/preset-words';
import { WebMcpStatus } from './webmcp-status';

const DISMISSED = 'first-run-dismissed';
const dismissedNow = signal(false);

export function isFirstRun(): boolean {
  return !dismissedNow.value && localStorage.getItem(DISMISSED) === null;
}

function dismiss(): void {
  dismissedNow.value = true;
  localStorage.setItem(DISMISSED, '');
  document.getElementById('tab-approvals')?.focus();
}

export function FirstRun() {
  return (
    <section class="box stack">
      <h2 class="row welcome-title">
        <Icon name="hatch" />
        {t('settings_welcome')}
      </h2>
      <p>{t('settings_welcome_text')}</p>
      <Presets />
      <WebMcpStatus />
      <Button kind="primary" onPress={dismiss}>
        {t('settings_welcome_done')}
      </Button>
    </section>
  );
}

function Presets() {
  // A new install's ruleset is stored without an event, by the time that the worker first sends its state.
  const query = useQuery(() => readInForce(database()), [log.value, panelState.value]);
  if (query.phase === 'failed') return <ErrorState message={query.message} />;
  const own = readyValue(query)?.own;
  const current = own && presetOf(own.ruleset);
  // A press may come before the rules have been read.
  const choose = async (preset: PresetId) => {
    const basedOn = (own ?? (await readInForce(database()))?.own)?.version ?? '';
    return send({ type: 'use_preset', preset, basedOn });
  };
  return (
    <div class="stack tight">
      <Segmented
        label={t('settings_preset')}
        value={current}
        options={PRESET_IDS.map((value) => ({ value, label: presetName(value) }))}
        onChoose={choose}
      />
      <p class="muted small" aria-live="polite">
        {current && t(`rules_preset_${presetKey(current)}_hint`)}
      </p>
    </div>
  );
}
