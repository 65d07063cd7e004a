// The values that a person can correct on a card, and the edits that their texts spell. Pure.
import type { Card } from '../../protocol/card';
import { forEachLeaf, type Leaf } from '../../protocol/json';
import type { CommandOf } from '../../protocol/panel-commands';
import { MASK } from '../../protocol/preview';
import { typedNumber } from '../kit/typed-number';

export type Correctable = { path: string; value: Exclude<Leaf, null> };

/** What has been typed, by path. */
export type Typed = Record<string, string>;

export function correctablesOf({ input }: Pick<Card, 'input'>): Correctable[] {
  const found: Correctable[] = [];
  forEachLeaf(input, (value, path) => {
    if (path && value !== null && value !== MASK) found.push({ path, value });
  });
  return found;
}

/** A value keeps its type, so a number that cannot be read is `NaN`. */
export function valueTyped({ path, value }: Correctable, typed: Typed): Correctable['value'] {
  const text = typed[path];
  if (text === undefined || text === String(value)) return value;
  return typeof value === 'number' ? typedNumber(text) : typeof value === 'boolean' ? text === 'true' : text;
}

export function editsOf(correctables: Correctable[], typed: Typed): CommandOf<'correct'>['edits'] {
  return correctables.flatMap((old) => {
    const value = valueTyped(old, typed);
    return value === old.value ? [] : { path: old.path, value };
  });
}
