import { teamOf } from '../../policy/team-settings';
import type { Team } from '../../protocol/team';
import { pause } from '../waiting';
import type { Host } from './host';

/** On a new profile the browser reports an empty policy for about two seconds. This is well past that. */
export const SETTLING_MS = 10_000;
const POLL_MS = 100;

/** The admin's ruleset as text, if one is set, and the other settings. */
export type Managed = { managedText?: string; team?: Team };

/**
 * Gives `undefined` if the browser reports no policy. It silently drops a value of the wrong type, so `required` lets
 * an admin say that a missing ruleset is a broken one.
 */
export async function readManaged(host: Host): Promise<Managed | undefined> {
  // Where managed storage fails it is read as empty, which never lifts a remembered policy at once.
  const values: Record<string, unknown> = await host.readManaged().catch(() => ({}));
  if (Object.keys(values).length === 0) return undefined;
  const { ruleset, required } = values;
  const missing = ruleset !== undefined || required === true ? '' : undefined;
  return { managedText: typeof ruleset === 'string' ? ruleset : missing, team: teamOf(values) };
}

/** For the very first start. Only an install that an admin forced waits, so nobody else is slowed. */
export async function awaitFirstManaged(host: Host): Promise<Managed | undefined> {
  if (!(await host.isInstalledByAdmin())) return undefined;
  for (let waited = 0; waited < SETTLING_MS / 2; waited += POLL_MS) {
    await pause(POLL_MS);
    const managed = await readManaged(host);
    if (managed) return managed;
  }
  return undefined;
}
