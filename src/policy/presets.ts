import balanced from '../../rules/presets/balanced.json';
import observe from '../../rules/presets/observe.json';
import readOnly from '../../rules/presets/read-only.json';
import strict from '../../rules/presets/strict.json';
import type { Ruleset } from './ruleset';
import { rulesetSchema } from './ruleset-schema';

export const PRESET_IDS = ['balanced', 'strict', 'read-only', 'observe'] as const;
export type PresetId = (typeof PRESET_IDS)[number];

const FILES: Record<PresetId, unknown> = { balanced, strict, 'read-only': readOnly, observe };

/** Balanced is what a new install starts with. */
export function preset(id: PresetId = 'balanced'): Ruleset {
  return rulesetSchema.parse(FILES[id]);
}
