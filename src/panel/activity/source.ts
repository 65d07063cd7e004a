// The list, the filters and the stories read whichever log their context gives: the person's own, or a reviewer's copy.
import { type ComponentType, createContext } from 'preact';
import { useContext, useEffect, useState } from 'preact/hooks';
import type { CallRow } from '../../log/format/row';
import type { LogReader } from '../../log/store/reader';
import type { Database } from '../../store/database';
import { type Query, settled } from '../kit/query';
import type { Browsing } from './browsing';

export type Source = {
  db: Database;
  reader: LogReader;
  browsing: Browsing;
  /** Only the person's own log changes, and only there can a call be acted on. */
  live?: { watch(listener: () => void): () => void; CallActions: ComponentType<{ row: CallRow }> };
};

export const SourceContext = createContext<Source | undefined>(undefined);

export function useSource(): Source {
  const source = useContext(SourceContext);
  if (!source) throw new Error('No log was given to read.');
  return source;
}

type Read<T> = (source: Source, signal: AbortSignal) => Promise<T>;

/** Reads now, when `inputs` change, and when the log does. The last value stays until the next is ready. */
export function useRead<T>(read: Read<T>, inputs: unknown[]): Query<T> {
  const source = useSource();
  const [query, setQuery] = useState<Query<T>>({ phase: 'loading' });
  useEffect(() => {
    const stop = new AbortController();
    const refresh = oneAtATime(async () => {
      if (stop.signal.aborted) return;
      const next = await settled(read(source, stop.signal));
      if (!stop.signal.aborted) setQuery(next);
    });
    const unwatch = source.live?.watch(refresh);
    void refresh();
    return () => {
      stop.abort();
      unwatch?.();
    };
  }, [source, ...inputs]);
  return query;
}

/** A busy log changes faster than it can be read, so the changes during one read cause only one more. */
function oneAtATime(work: () => Promise<void>): () => Promise<void> {
  let [running, wanted] = [false, false];
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      await work();
    }
    running = false;
  };
}
