import { materialChanges, type Profile } from '../analyzers/pin';
import type { GrantMiss, GrantTerms, GrantView } from '../protocol/grant';
import { childPath, type Json, pathKeys, valueAt } from '../protocol/json';

/** `tab` names a tab of one browser session, since the browser uses tab ids again. */
export type Grant = GrantView & { profile: Profile; tab?: string };

/** A call to the tool that the grant is for. Replay knows neither `profile` nor `tab`. */
export type GrantedCall = { input: Json; now: number; profile?: Profile; tab?: string };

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

function amountOf({ terms }: GrantView, input: Json): number | undefined {
  const amounts = terms.amount && valuesAlong(input, pathKeys(terms.amount.path)).map(asAmount);
  return amounts?.every((amount) => amount !== undefined) ? amounts.reduce(sum) : undefined;
}

/** Keeps 0.1 + 0.2 within a total of 0.3. */
const sum = (a: number, b: number) => Number((a + b).toPrecision(15));

/** Why a grant can never apply again, if that is so. */
export function grantEnd({ terms, used, givenAt }: GrantView, now: number): GrantMiss | undefined {
  if (terms.uses !== undefined && used >= terms.uses) return 'used_up';
  return terms.minutes !== undefined && now >= givenAt + terms.minutes * 60_000 ? 'expired' : undefined;
}

/** Why a grant does not answer a call, or nothing if it does. */
export function grantMiss(grant: GrantView & Partial<Grant>, call: GrantedCall): GrantMiss | undefined {
  const { terms } = grant;
  const end = grantEnd(grant, call.now);
  if (end) return end;
  if (grant.profile && call.profile && materialChanges(grant.profile, call.profile).length) return 'definition_changed';
  if (terms.thisTab && grant.tab !== call.tab) return 'other_tab';
  if (hasOtherValues(terms, call.input)) return 'other_values';
  if (!terms.amount) return undefined;
  const amount = amountOf(grant, call.input);
  if (amount === undefined) return 'amount_unreadable';
  if (amount > (terms.amount.each ?? Infinity)) return 'over_amount';
  return sum(grant.spent, amount) > (terms.amount.total ?? Infinity) ? 'over_total' : undefined;
}

/** The grant after one more use. With `uses` of -1, after a use is given back. */
export function afterUse<G extends GrantView>(grant: G, input: Json, uses = 1): G {
  return { ...grant, used: grant.used + uses, spent: sum(grant.spent, uses * (amountOf(grant, input) ?? 0)) };
}
