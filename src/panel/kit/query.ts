import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../protocol/message-of';

export type Query<T> = { phase: 'loading' } | { phase: 'ready'; value: T } | { phase: 'failed'; message: string };

export function readyValue<T>(query: Query<T>): T | undefined {
  return query.phase === 'ready' ? query.value : undefined;
}

export function settled<T>(reading: Promise<T>): Promise<Query<T>> {
  return reading.then(
    (value) => ({ phase: 'ready', value }),
    (error) => ({ phase: 'failed', message: messageOf(error) }),
  );
}

/** Runs `read` now and when `inputs` change. The last value stays until a later one is ready. */
export function useQuery<T>(read: () => Promise<T>, inputs: unknown[]): Query<T> {
  const [query, setQuery] = useState<Query<T>>({ phase: 'loading' });
  const [turns] = useState({ started: 0, shown: 0 });
  useEffect(() => {
    const turn = ++turns.started;
    void settled(read()).then((next) => {
      // A read shows even if a later one has begun, or inputs that keep changing would show nothing.
      if (turn < turns.shown) return;
      turns.shown = turn;
      setQuery(next);
    });
  }, inputs);
  return query;
}
