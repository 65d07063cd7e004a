import type { IDBPDatabase } from 'idb';
import type { AuditEvent } from '../audit/event';
import type { DefinitionKey } from '../audit/names';
import type { Checkpoint, SigningKey } from '../audit/signing';
import type { Grant } from '../policy/grant';
import type { Pin } from '../policy/pinning';
import type { ToolDefinition } from '../protocol/tool';
import type { Block } from './log/block';
import type { BlockWords } from './log/block-words';
import type { LogState } from './log/log-state';
import type { HistoryRow, InForce, RulesetRow } from './rulesets';
import type { SealedRow } from './sealed';
import type { Table } from './table';

/** `redacted`: it held a secret, so it no longer has its digest. */
export type DefinitionRow = { digest: string; origin: string; definition: ToolDefinition; redacted?: true };

export type Tables = {
  events: Table<AuditEvent, number>;
  logState: Table<LogState, string>;
  blocks: Table<Block, number>;
  blockWords: Table<BlockWords, number>;
  /** The definitions that each block's events name. */
  blockDefinitions: Table<{ index: number; keys: DefinitionKey[] }, number>;
  checkpoints: Table<Checkpoint, number>;
  keys: Table<SigningKey, string>;
  definitions: Table<DefinitionRow, DefinitionKey>;
  rulesets: Table<RulesetRow, string>;
  rulesetHistory: Table<HistoryRow, number>;
  rulesInForce: Table<InForce, string>;
  pins: Table<Pin, [origin: string, name: string]>;
  grants: Table<Grant, string>;
  sealed: Table<SealedRow, string>;
  /** Small values by name. */
  settings: Table<{ name: string; value: unknown }, string>;
};

export type TableName = keyof Tables;

/** The IndexedDB version of format 1. */
export const VERSION = 10;

const STORES: Record<TableName, IDBObjectStoreParameters & { index?: string }> = {
  events: { keyPath: 'seq', index: 'call' },
  logState: {},
  blocks: { keyPath: 'index' },
  blockWords: { keyPath: 'index' },
  blockDefinitions: { keyPath: 'index' },
  checkpoints: { keyPath: 'seq' },
  keys: {},
  definitions: { keyPath: ['digest', 'origin'], index: 'origin' },
  rulesets: { keyPath: 'version' },
  rulesetHistory: { keyPath: 'id', autoIncrement: true },
  rulesInForce: {},
  pins: { keyPath: ['origin', 'name'] },
  grants: { keyPath: 'id' },
  sealed: { keyPath: 'name' },
  settings: { keyPath: 'name' },
};

export const TABLE_NAMES = Object.keys(STORES) as TableName[];

export function createTables(connection: IDBPDatabase): void {
  for (const [name, { index, ...parameters }] of Object.entries(STORES)) {
    const store = connection.createObjectStore(name, parameters);
    if (index) store.createIndex(index, index);
  }
}
