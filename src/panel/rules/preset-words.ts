import type { PresetId } from '../../policy/presets';
import { t } from '../kit/text';

/** A preset's part in a message key, which cannot hold a hyphen. */
export function presetKey(id: PresetId) {
  return id === 'read-only' ? 'read_only' : id;
}

export function presetName(id: PresetId): string {
  return t(`rules_preset_${presetKey(id)}`);
}
