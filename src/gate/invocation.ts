import { isObject } from '../protocol/json';
import { LIMITS } from '../protocol/limits';

export type Invocation = { steps: { name: string; input: string }[]; plan: boolean; dryRun: boolean };

/** Reads the input of `hatchway_invoke_capability`. An unknown member is an error: a mistyped `dry_run` must not run. */
export function readInvocation(value: unknown): Invocation | undefined {
  if (!isObject(value)) return undefined;
  const { steps: given, dry_run: dryRun = false, ...single } = value;
  const plan = given !== undefined;
  const list = plan ? given : [single];
  if (typeof dryRun !== 'boolean' || (plan && Object.keys(single).length)) return undefined;
  if (!Array.isArray(list) || !list.length || list.length > LIMITS.pendingPerSite) return undefined;
  const steps: Invocation['steps'] = [];
  for (const step of list) {
    if (!isObject(step)) return undefined;
    const { name, input = {}, ...unknown } = step;
    if (Object.keys(unknown).length || typeof name !== 'string' || name.length > 128 || !isObject(input))
      return undefined;
    steps.push({ name, input: JSON.stringify(input) });
  }
  return { steps, plan, dryRun };
}
