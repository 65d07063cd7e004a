import { isObject } from '../protocol/json';
import { LIMITS } from '../protocol/limits';

export type Invocation = { steps: { name: string; input: string }[]; plan: boolean; dryRun: boolean };

const STEP = ['name', 'input'];

/** Reads the input of `hatchway_invoke_capability`. An unknown member is an error: a mistyped `dry_run` must not run. */
export function readInvocation(value: unknown): Invocation | undefined {
  if (!isObject(value)) return undefined;
  // Models often send `null` for a member that they mean to leave out.
  const { steps: given, dry_run, ...single } = value;
  const dryRun = dry_run ?? false;
  const plan = (given ?? null) !== null;
  const list = plan ? given : [single];
  const isMixed = plan && Object.entries(single).some(([key, member]) => member !== null || !STEP.includes(key));
  if (typeof dryRun !== 'boolean' || isMixed) return undefined;
  if (!Array.isArray(list) || !list.length || list.length > LIMITS.pendingPerSite) return undefined;
  const steps: Invocation['steps'] = [];
  for (const step of list) {
    if (!isObject(step)) return undefined;
    const { name } = step;
    const input = step.input ?? {};
    if (
      Object.keys(step).some((key) => !STEP.includes(key)) ||
      typeof name !== 'string' ||
      name.length > 128 ||
      !isObject(input)
    )
      return undefined;
    steps.push({ name, input: JSON.stringify(input) });
  }
  return { steps, plan, dryRun };
}
