import type { Json } from './json';

/** Stands for the value of a password field. */
export const MASK = '••••••••';

export type Change = { field: string; before: Json; after: Json };

/** One control of a form. A password's value is masked before it leaves the gate. */
export type FormField = {
  name: string;
  label: string;
  type: string;
  before: string;
  after: string;
  setByAgent: boolean;
};

/** A recent `READ` in the same tab that shares an identifier with the call. */
export type BasisRead = {
  tool: string;
  input: Json;
  result: Json;
  at: number;
  /** The identifiers that it shares with the call. */
  shared: string[];
  /** Hatchway repeats it at approval. */
  repeatable: boolean;
  /** Set when that repeat gave another result, which is why the person is asked again. */
  drift?: Change[];
};

/** What a call will change, by the best source there is. */
export type Preview =
  | { source: 'loading' }
  | { source: 'stage'; changes: Change[] }
  | { source: 'form'; fields: FormField[] }
  | { source: 'reads'; reads: BasisRead[] }
  /** `input_withheld`: the site could stage it, but may not see this input before approval. */
  | { source: 'none'; cause?: 'input_withheld' | 'stage_failed' };

/** What a call did change: the site's claim, the submitted fields, or a read before and after. */
export type Changed = { source: 'stage' | 'form' | 'reads'; changes: Change[] };

/** A "show password" button changes a field's type, but not what `autocomplete` says that it is for. */
export function isSecretField(type: string, autocomplete = ''): boolean {
  return type === 'password' || /password|one-time-code|cc-csc/.test(autocomplete);
}
