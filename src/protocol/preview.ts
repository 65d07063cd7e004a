import type { Json } from './json';

/** Stands for the value of a password field. */
export const MASK = '••••••••';

export type Change = { field: string; before: Json; after: Json };

/** What a form sends under one name, or its button. A password's value is masked before it leaves the gate. */
export type FormField = {
  name: string;
  label: string;
  type: string;
  before: string;
  after: string;
  setByAgent: boolean;
};

/** What a call will change, by the best source there is. */
export type Preview =
  | { source: 'loading' }
  | { source: 'stage'; changes: Change[] }
  | { source: 'form'; fields: FormField[] }
  /** `input_withheld`: the site could stage it, but may not see this input before approval. */
  | { source: 'none'; cause?: 'input_withheld' | 'stage_failed' };

/** What a call did change: the site's claim, the submitted fields, or a read before and after. */
export type Changed = { source: 'stage' | 'form' | 'reads'; changes: Change[] };

/** How two readings of a form differ in what it sends. */
export function formChanges(before: FormField[], after: FormField[]): Change[] {
  const keyOf = ({ name, type }: FormField) => `${type === 'submit'} ${name}`;
  const [old, now] = [before, after].map((fields) => new Map(fields.map((field) => [keyOf(field), field])));
  return [...new Map([...before, ...after].map((field) => [keyOf(field), field.label]))]
    .map(([key, field]) => ({ field, before: old?.get(key)?.after ?? null, after: now?.get(key)?.after ?? null }))
    .filter((change) => change.before !== change.after);
}

/** A "show password" button changes a field's type, but not what `autocomplete` says that it is for. */
export function isSecretField(type: string, autocomplete = ''): boolean {
  return type === 'password' || /password|one-time-code|cc-csc/.test(autocomplete);
}
