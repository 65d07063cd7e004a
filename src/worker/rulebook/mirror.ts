import { type Versioned, versioned } from '../../policy/ruleset';
import type { InForce } from '../../store/rulesets';
import type { Host } from './host';
import type { Managed } from './managed';

/*
 * The incognito worker has a database of its own, in memory. It gets the rules through `storage.local`, which both
 * workers share and only the regular one writes. The stamp says whether the mirror is current without loading it.
 */
const MIRROR = 'rules';
export const MIRROR_STAMP = 'rulesStamp';

export async function updateMirror(host: Host, inForce: InForce): Promise<void> {
  const { own, managed, managedText } = inForce;
  // Incognito forwards nothing, so the collector's credential is not copied.
  const team = inForce.team && { ...inForce.team, collector: undefined };
  const stamp = `${own.version} ${managed?.version ?? ''}${team ? JSON.stringify(team) : ''}`;
  if (host.isIncognito || (await host.readLocal(MIRROR_STAMP)) === stamp) return;
  await host.writeLocal({ [MIRROR]: { ruleset: own.ruleset, managedText, team }, [MIRROR_STAMP]: stamp });
}

/** A mirror that cannot be parsed throws: falling back to the default could loosen the person's rules. */
export async function readMirror(host: Host): Promise<(Managed & { own: Versioned }) | undefined> {
  const stored = await host.readLocal(MIRROR);
  if (stored === undefined) return undefined;
  const { ruleset, ...managed } = (await import('./parsing')).mirrorSchema.parse(stored);
  return { own: versioned(ruleset), ...managed };
}
