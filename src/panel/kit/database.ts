import { type Database, openDatabase } from '../../store/database';

let opened: Database | undefined;

/** The panel's one handle, for reading only: every write is a command to the worker. */
export function database(): Database {
  opened ??= openDatabase();
  return opened;
}
