import { isObject } from '../protocol/json';
import { LIMITS } from '../protocol/limits';

export type Invocation = { steps: { name: string; input: string }[]; plan: boolean; dryRun: boolean };

/** Reads the input of `hatchway_invoke_capability`. */
export function readInvocation(value: unknown): Invocation | undefined {
  if (!isObject(value)) return undefined;
  const { steps: given, dry_run: dryRun = false } = value;
  const plan = given !== undefined;
  const list = plan ? given : [value];
  if (typeof dryRun !== 'boolean' || (plan && value.name !== undefined)) return undefined;
  if (!Array.isArray(list) || !list.length || list.length > LIMITS.pendingPerSite) return undefined;
  const steps: Invocation['steps'] = [];
  for (const step of list) {
    if (!isObject(step)) return undefined;
    const { name, input = {} } = step;
    if (typeof name !== 'string' || name.length > 128 || !isObject(input)) return undefined;
    steps.push({ name, input: JSON.stringify(input) });
  }
  return { steps, plan, dryRun };
}
