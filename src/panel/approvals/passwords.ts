import type { Card } from '../../protocol/card';
import { isObject, type Json } from '../../protocol/json';

export const MASK = '••••••••';

export function withPasswordsMasked({ input, definition }: Pick<Card, 'input' | 'definition'>): Json {
  const passwords = definition.form?.fields.filter((field) => field.type === 'password').map((field) => field.name);
  if (!passwords?.length || !isObject(input)) return input;
  return Object.fromEntries(Object.entries(input).map(([key, value]) => [key, passwords.includes(key) ? MASK : value]));
}
