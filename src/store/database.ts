import { Dexie, type Table } from 'dexie';
import type { AuditEvent } from '../audit/event';
import type { ToolDefinition } from '../protocol/tool';
import type { LogState } from './log/log-state';
import type { HistoryRow, InForce, RulesetRow } from './rulesets';

/** `redacted`: it held a secret, so it no longer has its digest. */
export type DefinitionRow = { digest: string; origin: string; definition: ToolDefinition; redacted?: true };

export type Database = Dexie & {
  events: Table<AuditEvent, number>;
  logState: Table<LogState, string>;
  definitions: Table<DefinitionRow, [string, string]>;
  rulesets: Table<RulesetRow, string>;
  rulesetHistory: Table<HistoryRow, number>;
  rulesInForce: Table<InForce, string>;
  /** Small values by name. */
  settings: Table<{ name: string; value: unknown }, string>;
};

/** The worker is the only writer. The panel opens the same database to read. */
export function openDatabase(name = 'hatchway'): Database {
  // Dexie's query cache would keep what it reads and writes in memory.
  const database = new Dexie(name, { cache: 'disabled' });
  database.version(1).stores({
    events: 'seq, call',
    logState: '',
    definitions: '[digest+origin], origin',
    rulesets: 'version',
    rulesetHistory: '++id',
    rulesInForce: '',
    settings: 'name',
  });
  return database as Database;
}
