import type { Decision } from './event';

/** The distinct operations that a call ran in the end, without the dispatchers on the way. */
export function operationNames({ operations = [] }: Pick<Decision, 'operations'>): string[] {
  return [...new Set(operations.filter(({ dispatches }) => !dispatches).map(({ name }) => name))];
}
