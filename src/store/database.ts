import { Dexie, type Table } from 'dexie';
import type { AuditEvent } from '../audit/event';
import type { DefinitionKey } from '../audit/names';
import type { Checkpoint, SigningKey } from '../audit/signing';
import type { Grant } from '../policy/grant';
import type { Pin } from '../policy/pinning';
import type { ToolDefinition } from '../protocol/tool';
import { type Direct, openDirect } from './direct';
import type { Block } from './log/block';
import type { BlockWords } from './log/block-words';
import type { LogState } from './log/log-state';
import type { HistoryRow, InForce, RulesetRow } from './rulesets';
import type { SealedRow } from './sealed';

/** `redacted`: it held a secret, so it no longer has its digest. */
export type DefinitionRow = { digest: string; origin: string; definition: ToolDefinition; redacted?: true };

type Tables = {
  events: Table<AuditEvent, number>;
  logState: Table<LogState, string>;
  blocks: Table<Block, number>;
  blockWords: Table<BlockWords, number>;
  /** The definitions that each block's events name. */
  blockDefinitions: Table<{ index: number; keys: DefinitionKey[] }, number>;
  checkpoints: Table<Checkpoint, number>;
  keys: Table<SigningKey, string>;
  definitions: Table<DefinitionRow, [string, string]>;
  rulesets: Table<RulesetRow, string>;
  rulesetHistory: Table<HistoryRow, number>;
  rulesInForce: Table<InForce, string>;
  pins: Table<Pin, [origin: string, name: string]>;
  grants: Table<Grant, string>;
  sealed: Table<SealedRow, string>;
  /** Small values by name. */
  settings: Table<{ name: string; value: unknown }, string>;
};

type Rows = { [Name in keyof Tables]: Tables[Name] extends Table<infer Row, infer _Key> ? Row : never };

export type Database = Tables &
  Pick<Dexie, 'name' | 'transaction' | 'backendDB'> & {
    direct: Direct<Rows>;
    /** The next use opens it again. */
    close(): void;
    delete(): Promise<void>;
  };

const VERSION = 1;

const STORES: Record<keyof Tables, string> = {
  events: 'seq, call',
  logState: '',
  blocks: 'index',
  blockWords: 'index',
  blockDefinitions: 'index',
  checkpoints: 'seq',
  keys: '',
  definitions: '[digest+origin], origin',
  rulesets: 'version',
  rulesetHistory: '++id',
  rulesInForce: '',
  pins: '[origin+name]',
  grants: 'id',
  sealed: 'name',
  settings: 'name',
};

/** The worker is the only writer. The panel opens the same database to read. Dexie starts with the first use of a table. */
export function openDatabase(name = 'hatchway'): Database {
  let started: Dexie | undefined;

  function dexie(): Dexie {
    if (started) return started;
    // Dexie's query cache would keep what it reads and writes in memory.
    started = new Dexie(name, { cache: 'disabled' });
    started.version(VERSION).stores(STORES);
    return started;
  }

  function upgrade(): Promise<unknown> {
    dexie().close({ disableAutoOpen: false });
    return dexie().open();
  }

  // Dexie gives IndexedDB ten times its own version.
  const direct = openDirect<Rows>(name, VERSION * 10, upgrade);
  const database: Omit<Database, keyof Tables> = {
    name,
    direct,
    transaction: (...args: unknown[]) => Reflect.apply(dexie().transaction, dexie(), args),
    backendDB: () => dexie().backendDB(),
    close() {
      direct.close();
      started?.close({ disableAutoOpen: false });
    },
    delete() {
      direct.close();
      return dexie().delete();
    },
  };
  const tables = Object.keys(STORES).map((table) => [table, { get: () => dexie().table(table) }]);
  return Object.defineProperties(database as Database, Object.fromEntries(tables));
}
