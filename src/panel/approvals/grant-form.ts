// The grant form's values, and the terms that they spell. Pure.
import type { Card } from '../../protocol/card';
import { type GrantTerms, grantTermsSchema } from '../../protocol/grant';
import { forEachLeaf, type Leaf } from '../../protocol/json';
import { MASK } from '../../protocol/preview';

export const SPANS = ['uses', 'minutes', 'tab', 'always'] as const;

export type Argument = { path: string; value: Leaf };

export type GrantForm = {
  span: (typeof SPANS)[number];
  uses: string;
  minutes: string;
  values: Argument[];
  amount?: { path: string; each: string; total: string };
};

export type FormReading = { ok: true; terms: GrantTerms } | { ok: false; field: 'uses' | 'amount' | 'values' };

/** An argument like this decides what the tool does, so a later call with another value is not "like this". */
const SELECTOR = /^\/(action|operation|op|method|command|tool|function)(_?name)?$/i;

export function firstForm(card: Pick<Card, 'input'>): GrantForm {
  return {
    span: 'uses',
    uses: '5',
    minutes: '60',
    values: argumentsOf(card).filter(({ path }) => SELECTOR.test(path)),
  };
}

/** The arguments that a grant can be tied to. A password is never one: the grant would show it and keep it. */
export function argumentsOf(card: Pick<Card, 'input'>): Argument[] {
  const found: Argument[] = [];
  forEachLeaf(card.input, (value, path) => {
    if (path && value !== MASK && path.length <= 500 && String(value).length <= 2000) found.push({ path, value });
  });
  return found;
}

const optionalNumber = (text: string) => (text.trim() === '' ? undefined : Number(text));

export function readForm({ span, uses, minutes, values, amount }: GrantForm): FormReading {
  const ceiling = amount && {
    path: amount.path,
    each: optionalNumber(amount.each),
    total: optionalNumber(amount.total),
  };
  // A ceiling with no number would read as a limit and be none.
  if (ceiling && ceiling.each === undefined && ceiling.total === undefined) return { ok: false, field: 'amount' };
  const { data, error } = grantTermsSchema.safeParse({
    ...{ uses: { uses: Number(uses) }, minutes: { minutes: Number(minutes) }, tab: { thisTab: true }, always: {} }[
      span
    ],
    ...(values.length > 0 && { values }),
    ...(ceiling && { amount: ceiling }),
  });
  if (data) return { ok: true, terms: data };
  const field = error.issues[0]?.path[0];
  return { ok: false, field: field === 'amount' || field === 'values' ? field : 'uses' };
}
