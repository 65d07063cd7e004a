// A grant may be tied to a PIN. The grant has to hold it, but the log, a passkey's challenge and the agent must not.
import { REDACTED, redact } from '../analyzers/redact';
import type { GrantTerms } from '../protocol/grant';
import { type Json, valueAt } from '../protocol/json';
import type { Grant } from './grant';

/** The paths of those values that are redacted in the call's own input, where a label beside them may tell. */
export function secretPathsOf({ values = [] }: GrantTerms, input: Json): string[] {
  const { value: redacted } = redact(input);
  return values.map(({ path }) => path).filter((path) => valueAt(redacted, path) !== valueAt(input, path));
}

export function redactedTerms({ terms, secretPaths = [] }: Pick<Grant, 'terms' | 'secretPaths'>): Json {
  const values = terms.values?.map((term) => (secretPaths.includes(term.path) ? { ...term, value: REDACTED } : term));
  return redact(JSON.parse(JSON.stringify({ ...terms, values }))).value;
}
