// Checks an admin's settings before the browser can silently drop one.
import { properties } from '../../../public/managed-schema.json';
import { agentPolicyOf } from '../../policy/agent-scope';
import type { Ruleset } from '../../policy/ruleset';
import { teamOf } from '../../policy/team-settings';
import { isObject, type Json } from '../../protocol/json';

export type ManagedValues = Record<string, string | number | boolean>;

const OWN_KEYS = ['ruleset', 'required', 'expected_keys'];
const TYPES = new Map(
  Object.entries(properties).flatMap(([key, { type }]) => (OWN_KEYS.includes(key) ? [] : [[key, type]])),
);
const TYPE_WORDS: Record<string, string> = { string: 'text', boolean: 'true or false', integer: 'a whole number' };

/** Gives a sentence if the settings are invalid. */
export function checkedSettings(settings: Json | undefined): ManagedValues | string {
  if (!isObject(settings)) return 'The settings must be one JSON object.';
  for (const [key, value] of Object.entries(settings)) {
    const type = TYPES.get(key);
    if (!type) return `There is no setting "${key}". There are: ${[...TYPES.keys()].join(', ')}.`;
    if (type !== (Number.isInteger(value) ? 'integer' : typeof value))
      return `"${key}": It must be ${TYPE_WORDS[type]}.`;
  }
  if (agentPolicyOf(settings).isInvalid) return '"agent_names" or "agent_sites" holds an invalid name or site.';
  return teamOf(settings).error ?? (settings as ManagedValues);
}

/** With the keys that make a value fail closed if it is lost on its way to the browser. */
export function managedValues(settings: ManagedValues, ruleset?: Ruleset): ManagedValues {
  const keys = Object.keys(settings);
  return {
    ...(ruleset && { required: true, ruleset: JSON.stringify(ruleset) }),
    ...settings,
    ...(keys.length > 0 && { expected_keys: keys.join(', ') }),
  };
}
