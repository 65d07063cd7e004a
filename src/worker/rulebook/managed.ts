import type { Host } from './host';

/** On a new profile the browser reports an empty policy for about two seconds. This is well past that. */
export const SETTLING_MS = 10_000;
const POLL_MS = 100;

/**
 * The admin's ruleset as text, or `undefined` if none is set. The browser silently drops a value of the wrong type,
 * so `required` lets an admin say that a missing ruleset is a broken one.
 */
export async function readManagedText(host: Host): Promise<string | undefined> {
  // Where managed storage fails it is read as empty, which never lifts a remembered policy at once.
  const { ruleset, required } = await host.readManaged().catch(() => ({ ruleset: undefined, required: undefined }));
  if (typeof ruleset === 'string') return ruleset;
  return ruleset !== undefined || required === true ? '' : undefined;
}

/** For the very first start. Only an install that an admin forced waits, so nobody else is slowed. */
export async function awaitFirstManagedText(host: Host): Promise<string | undefined> {
  if (!(await host.isInstalledByAdmin())) return undefined;
  for (let waited = 0; waited < SETTLING_MS / 2; waited += POLL_MS) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const text = await readManagedText(host);
    if (text !== undefined) return text;
  }
  return undefined;
}
