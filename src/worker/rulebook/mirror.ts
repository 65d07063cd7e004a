import { type Versioned, versioned } from '../../policy/ruleset';
import type { InForce } from '../../store/rulesets';
import type { Host } from './host';

/*
 * The incognito worker has a database of its own, in memory. It gets the rules through `storage.local`, which both
 * workers share and only the regular one writes. The stamp says whether the mirror is current without loading it.
 */
const MIRROR = 'rules';
export const MIRROR_STAMP = 'rulesStamp';

export async function updateMirror(host: Host, { own, managed, managedText }: InForce): Promise<void> {
  const stamp = `${own.version} ${managed?.version ?? ''}`;
  if (host.isIncognito || (await host.readLocal(MIRROR_STAMP)) === stamp) return;
  await host.writeLocal({ [MIRROR]: { ruleset: own.ruleset, managedText }, [MIRROR_STAMP]: stamp });
}

/** A mirror that cannot be parsed throws: falling back to the default could loosen the person's rules. */
export async function readMirror(host: Host): Promise<{ own: Versioned; managedText?: string } | undefined> {
  const stored = await host.readLocal(MIRROR);
  if (stored === undefined) return undefined;
  const { ruleset, managedText } = (await import('./parsing')).mirrorSchema.parse(stored);
  return { own: versioned(ruleset), managedText };
}
