import type { GrantTerms } from '../protocol/grant';
import { pathKeys } from '../protocol/json';

const field = (path: string) => `“${pathKeys(path).join('.')}”`;

/** `terms` must be redacted already. */
export function describeGrantToAgent({ tool, terms, used }: { tool: string; terms: GrantTerms; used: number }): string {
  const { uses, minutes, thisTab, values = [], amount } = terms;
  const limits = [
    uses && `${uses - used} more times`,
    minutes && `for ${minutes} minutes from when it was given`,
    thisTab && 'in this tab',
    ...values.map(({ path, value }) => `when ${field(path)} is ${JSON.stringify(value)}`),
    amount?.each !== undefined && `with ${field(amount.path)} up to ${amount.each} a call`,
    amount?.total !== undefined && `with ${field(amount.path)} up to ${amount.total} in total`,
  ];
  return `${[`${tool} runs without asking`, ...limits.filter(Boolean)].join(', ')}.`;
}
