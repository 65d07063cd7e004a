import { signal } from '@preact/signals';
import { useState } from 'preact/hooks';
import { presetOf, withPreset } from '../../policy/edits';
import { loosens } from '../../policy/loosens';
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
import { ConfirmChange } from '../rules/preview/confirm-change';
import { tabStatus } from '../tools/guard-line';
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
        {t(tabStatus.value.is === 'guarded' ? 'settings_welcome_guarded' : 'settings_welcome')}
      </h2>
      <p>
        {t('settings_welcome_text')}{' '}
        {t(panelState.value?.forwarding ? 'settings_welcome_forwarded' : 'settings_welcome_log')}
      </p>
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
  const [looser, setLooser] = useState<PresetId>();
  if (query.phase === 'failed') return <ErrorState message={query.message} />;
  const own = readyValue(query)?.own;
  const current = own && presetOf(own.ruleset);
  const use = (preset: PresetId, basedOn: string) =>
    send({ type: 'use_preset', preset, basedOn }).then(() => setLooser(undefined));
  async function choose(preset: PresetId): Promise<void> {
    // A press may come before the rules have been read.
    const present = own ?? (await readInForce(database()))?.own;
    if (preset === current) setLooser(undefined);
    else if (present && loosens(present.ruleset, withPreset(present.ruleset, preset))) setLooser(preset);
    else await use(preset, present?.version ?? '');
  }
  const shown = looser ?? current;
  return (
    <div class="stack tight">
      <Segmented
        label={t('settings_preset')}
        value={shown}
        options={PRESET_IDS.map((value) => ({ value, label: presetName(value) }))}
        onChoose={choose}
      />
      <p class="muted small" aria-live="polite">
        {shown && t(`rules_preset_${presetKey(shown)}_hint`)}
      </p>
      {looser && (
        <ConfirmChange
          change={(present) => withPreset(present, looser)}
          cause="preset"
          label={t('rules_preset_use', presetName(looser))}
          onConfirm={(basedOn) => use(looser, basedOn)}
          onCancel={() => setLooser(undefined)}
        />
      )}
    </div>
  );
}
