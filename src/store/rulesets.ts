import type { Alongside } from '../log/store/commit';
import type { InvalidManaged, PolicySource } from '../policy/policy';
import type { Versioned } from '../policy/ruleset';
import type { Team } from '../protocol/team';
import type { Database } from './database';

/** Every version that a decision can name. A row never changes, because its key is its content's digest. */
export type RulesetRow = Versioned | InvalidManaged;

export type PublishCause = 'default' | 'edit' | 'import' | 'preset' | 'rollback' | 'class' | 'block_site' | 'mirror';

/** One change of the person's own ruleset. After a rollback, a version appears twice. */
export type HistoryRow = { id?: number; version: string; previous?: string; time: number; cause: PublishCause };

/**
 * Held whole in one row, so that a waking worker needs one read and no parsing. `managedText` is what `managed` was
 * made from.
 */
export type InForce = PolicySource & { managedText?: string; team?: Team };

const KEY = 'current';

export function readInForce(db: Database): Promise<InForce | undefined> {
  return db.rulesInForce.get(KEY);
}

/** The writes that put a policy in force, for the transaction of the event that records it. */
export function puttingInForce(inForce: InForce, added?: RulesetRow, history?: HistoryRow): Alongside {
  return {
    tables: ['rulesInForce', 'rulesets', 'rulesetHistory'],
    write(transaction) {
      transaction.objectStore('rulesInForce').put(inForce, KEY);
      if (added) transaction.objectStore('rulesets').put(added);
      if (history) transaction.objectStore('rulesetHistory').add(history);
    },
  };
}

/** A new install's ruleset is nobody's decision, so no event records it. */
export async function storeFirstRuleset(db: Database, own: Versioned, time: number): Promise<InForce> {
  const { tables, write } = puttingInForce({ own }, own, { version: own.version, time, cause: 'default' });
  await db.transaction('rw', tables, ({ idbtrans }) => write(idbtrans));
  return { own };
}

export async function readVersion(db: Database, version: string): Promise<Versioned | undefined> {
  const row = await db.rulesets.get(version);
  return row && 'ruleset' in row ? row : undefined;
}

/** The newest first. */
export function readHistory(db: Database, count: number): Promise<HistoryRow[]> {
  return db.rulesetHistory.reverse().limit(count).toArray();
}
