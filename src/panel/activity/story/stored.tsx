import type { ComponentChildren } from 'preact';
import type { Query } from '../../kit/query';
import { ErrorState } from '../../kit/states';

type Props<T> = { query: Query<T>; missing: string; children: (value: T) => ComponentChildren };

/** Something that an event only names. `missing` stands in where `children` draws nothing. */
export function Stored<T>({ query, missing, children }: Props<T>) {
  if (query.phase === 'loading') return null;
  if (query.phase === 'failed') return <ErrorState message={query.message} />;
  return children(query.value) ?? <p class="muted">{missing}</p>;
}
