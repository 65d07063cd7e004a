import { Dexie, type Table } from 'dexie';
import type { AuditEvent } from '../log/format/event';
import type { DefinitionKey } from '../log/format/names';
import type { Checkpoint, SigningKey } from '../log/format/signing';
import type { Block } from '../log/store/block';
import type { BlockWords } from '../log/store/block-words';
import type { LogState } from '../log/store/log-state';
import type { Grant } from '../policy/grant';
import type { Pin } from '../policy/pinning';
import type { RiskScan } from '../protocol/signals';
import type { ToolDefinition } from '../protocol/tool';
import type { HistoryRow, InForce, RulesetRow } from './rulesets';
import type { SealedRow } from './sealed';

/** `redacted`: it held a secret, so it no longer has its digest. `risk` is the analyzer's answer, and is not exported. */
export type DefinitionRow = {
  digest: string;
  origin: string;
  definition: ToolDefinition;
  redacted?: true;
  risk?: RiskScan;
};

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

export type Database = Dexie & Tables;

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

/** The worker is the only writer. The panel opens the same database to read. */
export function openDatabase(name = 'hatchway'): Database {
  // Dexie's query cache would keep what it reads and writes in memory.
  const database = new Dexie(name, { cache: 'disabled' });
  database.version(1).stores(STORES);
  return database as Database;
}
