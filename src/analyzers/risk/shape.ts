import { isObject, type Json } from '../../protocol/json';
import type { FormShape, ToolDefinition } from '../../protocol/tool';
import { type Field, fieldsOf } from '../fields';
import { gravest, type Harm, isHarm, type Reading } from './effects';
import { readName } from './name';
import { is, wordsOf } from './words';

const PASSWORD = /^(?:password|passwort|kennwort|contrasena|senha|otp|totp)$/;

/** A field whose value says what the tool does, like `action`. */
export function isSelector(name: string): boolean {
  const words = wordsOf(name.slice(0, 64), 'name');
  const last = words.at(-1);
  if (!is(last, 'selector')) return false;
  return (
    words.length === 1 ||
    !/^(?:type|kind|mode|event)$/.test(last?.text ?? '') ||
    is(words.at(-2), 'selector') ||
    /^(?:request|transaction)$/.test(words.at(-2)?.text ?? '')
  );
}

/** These name a kind of thing as often as an action: `type: "refund"` in a search is only a filter. */
export const isWeakSelector = (name: string) => /(?:type|kind|mode|event|task|method)$/i.test(name);

/** The strings that a field's schema offers. */
export function choicesOf({ schema }: Field): string[] {
  const options = [schema.anyOf, schema.oneOf].flatMap((list) => (Array.isArray(list) ? list : []));
  const values = [schema, ...options]
    .filter(isObject)
    .flatMap((option): Json[] => (Array.isArray(option.enum) ? option.enum : [option.const ?? null]));
  return values.filter((value) => typeof value === 'string');
}

/** A tool that does more than read, and takes a card, a bank account or a password. */
export function harmInFields(definition: ToolDefinition): Harm | undefined {
  const names = new Set(fieldsOf(definition).map(({ name }) => name));
  const words = [...names].flatMap((name) => wordsOf(name.slice(0, 64), 'name'));
  const has = (name: string) => words.some((word) => is(word, name));
  if (has('card') || has('bank')) return 'money';
  return words.some(({ text }) => PASSWORD.test(text)) ? 'access' : undefined;
}

/** What a form gives away by its fields and its button. */
export function readForm(form: FormShape): Reading | undefined {
  const kinds = form.fields.map(({ type, autocomplete = '' }) => `${type} ${autocomplete}`).join(' ');
  if (/\bcc-(?:number|csc|exp)|transaction-amount/.test(kinds)) return { effect: 'money', words: '' };
  if (/password|one-time-code/.test(kinds)) return { effect: 'access', words: '' };
  const label = readName(form.submitLabel ?? '');
  const button = label.possible?.effect === 'read' && form.method === 'get' ? label.possible : label.likely;
  // "Send" and "Submit" are written on every kind of form, searches included.
  const isPlain =
    form.method === 'get' &&
    !/\S\s+\S/.test(form.submitLabel ?? '') &&
    (button?.effect === 'message' || !isHarm(button?.effect));
  const address = form.method === 'post' ? readName(form.action.split('/').at(-1) ?? '').likely : undefined;
  return gravest([
    isPlain && button?.effect !== 'read' ? undefined : button,
    isHarm(address?.effect) ? address : undefined,
  ]);
}
