// The grant form's values, and the terms that they spell. Pure.
import type { Card } from '../../protocol/card';
import { type GrantTerms, grantTermsSchema } from '../../protocol/grant';
import { forEachLeaf, type Leaf } from '../../protocol/json';
import { MASK } from '../../protocol/preview';
import { typedNumber } from '../kit/typed-number';

export const SPANS = ['uses', 'minutes', 'tab', 'always'] as const;

export type Argument = { path: string; value: Leaf };

export type GrantForm = {
  span: (typeof SPANS)[number];
  uses: string;
  minutes: string;
  agent?: string;
  values: Argument[];
  amount?: { path: string; each: string; total: string };
};

export type FormReading = { ok: true; terms: GrantTerms } | { ok: false; field: 'uses' | 'amount' | 'values' };

/** An argument like this decides what the tool does, so a later call with another value is not "like this". */
const SELECTOR = /^\/(action|operation|op|method|command|tool|function|workflow|job|event|script|sql)(_?name)?$/i;
const ADDRESS = /^\/(path|endpoint|route|url)$/i;

function selectorsIn(all: Argument[]): Argument[] {
  const isRequest = all.some(
    ({ path, value }) => path === '/method' && /^(get|post|put|patch|delete)$/i.test(`${value}`),
  );
  return all.filter(
    ({ path, value }) =>
      SELECTOR.test(path) || (isRequest && ADDRESS.test(path)) || /^\s*mutation\b[^{]*\{/.test(`${value}`),
  );
}

export function firstForm(card: Pick<Card, 'input' | 'grantFor'> & Partial<Pick<Card, 'place'>>): GrantForm {
  return {
    span: 'uses',
    uses: '5',
    minutes: '60',
    agent: card.place?.agent,
    values: selectorsIn(argumentsOf(card)),
  };
}

/** The arguments that a grant can be tied to. A password is never one: the grant would show it and keep it. */
export function argumentsOf(card: Pick<Card, 'input' | 'grantFor'>): Argument[] {
  const found: Argument[] = [];
  forEachLeaf(card.grantFor.input ?? card.input, (value, path) => {
    if (path && value !== MASK && path.length <= 500 && String(value).length <= 2000) found.push({ path, value });
  });
  return found;
}

const optionalNumber = (text: string) => (text.trim() === '' ? undefined : typedNumber(text));

export const isBadCeiling = (text: string) => !((optionalNumber(text) ?? 0) >= 0);

export function readForm({ span, uses, minutes, agent, values, amount }: GrantForm): FormReading {
  const ceiling = amount && {
    path: amount.path,
    each: optionalNumber(amount.each),
    total: optionalNumber(amount.total),
  };
  // A ceiling with no number would read as a limit and be none.
  if (ceiling && ceiling.each === undefined && ceiling.total === undefined) return { ok: false, field: 'amount' };
  const { data, error } = grantTermsSchema.safeParse({
    ...{
      uses: { uses: /^\s*\d+\s*$/.test(uses) ? Number(uses) : Number.NaN },
      minutes: { minutes: Number(minutes) },
      tab: { thisTab: true },
      always: {},
    }[span],
    ...(agent && { agent }),
    ...(values.length > 0 && { values }),
    ...(ceiling && { amount: ceiling }),
  });
  if (data) return { ok: true, terms: data };
  const field = error.issues[0]?.path[0];
  return { ok: false, field: field === 'amount' || field === 'values' ? field : 'uses' };
}
