import { Dexie, type Table } from 'dexie';
import type { ToolDefinition } from '../protocol/tool';

/** `redacted`: it held a secret, so it no longer has its digest. */
export type DefinitionRow = { digest: string; origin: string; definition: ToolDefinition; redacted?: true };

export type Database = Dexie & {
  definitions: Table<DefinitionRow, [string, string]>;
  /** Small values by name. */
  settings: Table<{ name: string; value: unknown }, string>;
};

/** The worker is the only writer. The panel opens the same database to read. */
export function openDatabase(name = 'hatchway'): Database {
  // Dexie's query cache would keep what it reads and writes in memory.
  const database = new Dexie(name, { cache: 'disabled' });
  database.version(1).stores({
    definitions: '[digest+origin], origin',
    settings: 'name',
  });
  return database as Database;
}
