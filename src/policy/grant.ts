import { materialChanges, type Profile } from '../analyzers/pin';
import { isSameAgent } from '../protocol/agents';
import type { GrantMiss, GrantTerms, GrantView } from '../protocol/grant';
import { childPath, type Json, pathKeys, valueAt } from '../protocol/json';
import type { Place } from '../protocol/tool';
import type { GrantSubject } from './grant-subject';

/**
 * `tab` names a tab of one browser session, since the browser uses tab ids again. `secretPaths` are those of the terms'
 * values that only the person may see.
 */
export type Grant = GrantView & { profile: Profile; tab?: string; secretPaths?: string[] };

/** One subject of a call, with the profile of that tool. Replay knows neither `profile` nor `tab`. */
export type GrantedCall = Omit<GrantSubject, 'tool'> & { now: number; profile?: Profile; tab?: string; agent?: string };

/** What a call takes of the grant that answers it. */
export type GrantUse = { id: string; uses: number; amount: number };

/** The values at a path, where a step into a list stands for all its items: one good item must not excuse the rest. */
function valuesAlong(value: Json | undefined, [key, ...rest]: string[]): (Json | undefined)[] {
  if (key === undefined) return [value];
  if (Array.isArray(value) && value.length) return value.flatMap((item) => valuesAlong(item, rest));
  return valuesAlong(valueAt(value, childPath('', key)), rest);
}

function hasOtherValues({ values = [] }: GrantTerms, input: Json): boolean {
  const listPath = (path: string) => path.replace(/\/\d+(?=\/|$)/g, '/*');
  return values.some(({ path, value }) => {
    const allowed: unknown[] = values
      .filter((term) => listPath(term.path) === listPath(path))
      .map((term) => term.value);
    return (
      valueAt(input, path) !== value || valuesAlong(input, pathKeys(path)).some((found) => !allowed.includes(found))
    );
  });
}

/** Text counts only where it has one reading: "1.000" has two. A negative amount would refill the total. */
export function asAmount(value: Json | undefined): number | undefined {
  if (typeof value === 'string') return /^\d{1,15}(\.\d{1,2})?$/.test(value) ? Number(value) : undefined;
  return typeof value === 'number' && value >= 0 ? value : undefined;
}

export function amountOf(terms: GrantTerms, input: Json): number | undefined {
  const amounts = terms.amount && valuesAlong(input, pathKeys(terms.amount.path)).map(asAmount);
  return amounts?.every((amount) => amount !== undefined) ? amounts.reduce(sum) : undefined;
}

/** Keeps 0.1 + 0.2 within a total of 0.3. */
const sum = (a: number, b: number) => Number((a + b).toPrecision(15));

/** When the time of a grant or a trust is up. `Infinity` if it has no such limit. */
export function expiryOf({ givenAt, terms }: { givenAt: number; terms: Pick<GrantTerms, 'minutes'> }): number {
  return givenAt + (terms.minutes ?? Infinity) * 60_000;
}

/** Why a grant can never apply again, if that is so. */
export function grantEnd({ terms, used, givenAt }: GrantView, now: number): GrantMiss | undefined {
  if (terms.uses !== undefined && used >= terms.uses) return 'used_up';
  return now >= expiryOf({ givenAt, terms }) ? 'expired' : undefined;
}

/** A grant from before grants named operations is for those that its values tie it to. */
function hasOtherOperations({ operations, terms }: GrantView, asked: string[]): boolean {
  if (asked.length === 0) return !!operations?.length;
  const covered: unknown[] = operations ?? terms.values?.map(({ value }) => value) ?? [];
  return asked.some((name) => !covered.includes(name));
}

/** Why a grant does not answer a call, or nothing if it does. */
export function grantMiss(grant: GrantView & Partial<Grant>, call: GrantedCall): GrantMiss | undefined {
  const { terms } = grant;
  if (hasOtherOperations(grant, call.operations)) return 'other_operation';
  const end = grantEnd({ ...grant, used: grant.used + call.uses - 1 }, call.now);
  if (end) return end;
  if (grant.profile && call.profile && materialChanges(grant.profile, call.profile).length) return 'definition_changed';
  if (terms.thisTab && grant.tab !== call.tab) return 'other_tab';
  if (terms.agent && !isSameAgent(terms.agent, call.agent)) return 'other_agent';
  if (call.inputs.some((input) => hasOtherValues(terms, input))) return 'other_values';
  if (!terms.amount) return undefined;
  const amounts = call.inputs.map((input) => amountOf(terms, input));
  if (!amounts.every((amount) => amount !== undefined)) return 'amount_unreadable';
  const { each = Infinity, total = Infinity } = terms.amount;
  if (amounts.some((amount) => amount > each)) return 'over_amount';
  return amounts.reduce(sum, grant.spent) > total ? 'over_total' : undefined;
}

export function grantsAt(grants: Iterable<Grant>, { origin, topOrigin }: Pick<Place, 'origin' | 'topOrigin'>): Grant[] {
  return [...grants].filter((grant) => grant.origin === origin && grant.topOrigin === topOrigin);
}

/** The oldest of a place's grants that answers a call, or why each of those for its subjects does not. */
export function findGrant(
  grants: Grant[],
  subjects: (GrantedCall & GrantSubject)[],
  grantable: boolean,
): { use?: GrantUse; misses: GrantMiss[] } {
  const tries = grants
    .toSorted((a, b) => a.givenAt - b.givenAt)
    .flatMap((grant) => subjects.filter(({ tool }) => tool === grant.tool).map((call) => ({ grant, call })));
  const misses = tries.map(({ grant, call }) => grantMiss(grant, call) ?? (grantable ? undefined : 'not_grantable'));
  const { grant, call } = tries[misses.indexOf(undefined)] ?? {};
  const amounts = (grant && call?.inputs.map((input) => amountOf(grant.terms, input) ?? 0)) ?? [];
  return {
    use: grant && call && { id: grant.id, uses: call.uses, amount: amounts.reduce(sum, 0) },
    misses: [...new Set(misses.filter((miss) => miss !== undefined))],
  };
}

/** The grant after a call has used it. With a `sign` of -1, after that use is given back. */
export function afterUse<G extends GrantView>(grant: G, { uses, amount }: Omit<GrantUse, 'id'>, sign = 1): G {
  return { ...grant, used: grant.used + sign * uses, spent: sum(grant.spent, sign * amount) };
}
