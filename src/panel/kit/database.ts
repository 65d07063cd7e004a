import { useEffect, useState } from 'preact/hooks';
import { type Database, openDatabase } from '../../store/database';
import { log } from './state';
import { messageOf } from './toast';

let opened: Database | undefined;

/** The panel's one handle, for reading only: every write is a command to the worker. */
export function database(): Database {
  opened ??= openDatabase();
  return opened;
}

export type Query<T> = { phase: 'loading' } | { phase: 'ready'; value: T } | { phase: 'failed'; message: string };

/** Runs `read` now, when `inputs` change, and when the log grows. The last value stays until the next is ready. */
export function useQuery<T>(read: (database: Database) => Promise<T>, inputs: unknown[] = []): Query<T> {
  const [query, setQuery] = useState<Query<T>>({ phase: 'loading' });
  const [turns] = useState({ started: 0, shown: 0 });
  useEffect(() => {
    const turn = ++turns.started;
    const show = (next: Query<T>) => {
      if (turn < turns.shown) return;
      turns.shown = turn;
      setQuery(next);
    };
    read(database()).then(
      (value) => show({ phase: 'ready', value }),
      (error) => show({ phase: 'failed', message: messageOf(error) }),
    );
  }, [log.value, ...inputs]);
  return query;
}
