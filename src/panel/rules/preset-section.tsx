import { useMemo, useState } from 'preact/hooks';
import { hasPresetId, isPresetRule, presetOf, withPreset } from '../../policy/edits';
import type { Policy } from '../../policy/policy';
import { PRESET_IDS, type PresetId } from '../../policy/presets';
import { Badge } from '../kit/badges';
import { Button, TrustedButton } from '../kit/buttons';
import { RadioGroup } from '../kit/fields';
import { Disclosure, Section } from '../kit/section';
import { send } from '../kit/send';
import { plural, t } from '../kit/text';
import { Cautions } from './cautions';
import { presetKey, presetName } from './preset-words';
import { ChangePreview } from './preview/change-preview';
import { type OnEdit, RuleList } from './rule-list';

export function PresetSection({ policy, onEdit }: { policy: Policy; onEdit: OnEdit }) {
  const { own } = policy;
  const [picked, setPicked] = useState<PresetId>();
  const [current, rules] = useMemo(
    () => [presetOf(own.ruleset), own.ruleset.rules.filter(hasPresetId)] as const,
    [own],
  );
  const next = useMemo(() => picked && withPreset(own.ruleset, picked), [own, picked]);
  const changed = rules.filter((rule) => !isPresetRule(rule)).length;
  const options = PRESET_IDS.map((id) => ({
    value: id,
    label: presetName(id),
    hint: t(`rules_preset_${presetKey(id)}_hint`),
  }));

  async function use(preset: PresetId): Promise<void> {
    const reply = await send(
      { type: 'use_preset', preset, basedOn: own.version },
      t('rules_preset_used', presetName(preset)),
    );
    if (reply.ok) setPicked(undefined);
  }

  const inForce = <Badge tone="info">{current ? presetName(current) : t('rules_preset_custom')}</Badge>;
  return (
    <Section title={t('rules_preset')} action={inForce}>
      <RadioGroup<PresetId | ''>
        label={<span class="visually-hidden">{t('rules_preset')}</span>}
        value={picked ?? current ?? ''}
        options={options}
        onChange={(id) => setPicked(id || undefined)}
      />
      {picked && next && picked !== current && (
        <div class="stack tight">
          <p class="muted small">
            {t('rules_preset_keeps')} {changed > 0 && plural('rules_preset_keeps_changed', changed)}
          </p>
          <ChangePreview policy={policy} next={next} cause="preset" />
          <div class="row">
            <TrustedButton kind="primary" onPress={() => use(picked)}>
              {t('rules_preset_use', presetName(picked))}
            </TrustedButton>
            <Button onPress={() => setPicked(undefined)}>{t('rules_cancel')}</Button>
          </div>
        </div>
      )}
      <Cautions ruleset={own.ruleset} />
      {rules.length > 0 && (
        <Disclosure summary={plural('rules_preset_rules', rules.length)}>
          <RuleList rules={rules} onEdit={onEdit} />
        </Disclosure>
      )}
    </Section>
  );
}
