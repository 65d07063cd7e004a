// Whether one comparison catches all that another does. The live comparisons are run on one value of each kind that
// the two can tell apart, so there is no second account of what an operator means.
import { canonical } from '../protocol/canonical';
import type { Json } from '../protocol/json';
import { compileComparison } from './comparison';
import type { Comparison } from './rule';
import type { Truth } from './truth';

const TRUTHS: Truth[] = ['no', 'unknown', 'yes'];
const PRIVATE_USE = 0xf0000;

function numbersAround(values: Json[]): number[] {
  const numbers = values.filter((value) => typeof value === 'number').sort((a, b) => a - b);
  const between = numbers.slice(1).map((number, at) => number / 2 + (numbers[at] ?? number) / 2);
  return [-Number.MAX_VALUE, ...numbers, ...between, Number.MAX_VALUE];
}

/** A character that no text has stands for whatever a star, or the rest of a longer text, could be. */
function textsAround(values: Json[]): string[] {
  const texts = values.filter((value) => typeof value === 'string');
  const used = new Set(texts.join(''));
  let point = PRIVATE_USE;
  while (used.has(String.fromCodePoint(point))) point++;
  const other = String.fromCodePoint(point);
  const variants = (text: string) => [
    ...[text, ` ${text} `, other + text, text + other, other + text + other],
    ...[text.replaceAll('*', other), text.trim().replaceAll('*', other), text.replaceAll('*', '')],
  ];
  return ['', other, ...texts.flatMap(variants)];
}

/** True if `wide` holds wherever `narrow` does, and is at least in doubt wherever `narrow` is. */
export function coversComparison(wide: Comparison, narrow: Comparison): boolean {
  if (wide.path !== narrow.path) return false;
  if (canonical(wide) === canonical(narrow)) return true;
  // No sample shows that two patterns have no text in common.
  if (wide.op === 'not_matches' && (narrow.op === 'matches' || narrow.op === 'contains')) return false;
  // Only `contains` sees the spaces around a text.
  const needsSpaces = narrow.op === 'contains' && narrow.value !== narrow.value.trim();
  if (needsSpaces && wide.op !== 'contains') return wide.op === 'present';
  if (wide.op === 'absent' || narrow.op === 'absent') return false;
  const values = [wide, narrow].flatMap((comparison): Json[] =>
    'value' in comparison ? [comparison.value].flat() : [],
  );
  const rankBy = (comparison: Comparison) => {
    const compare = compileComparison({ ...comparison, path: '/value' });
    return (value: Json) => TRUTHS.indexOf(compare({ value }));
  };
  const [widely, narrowly] = [rankBy(wide), rankBy(narrow)];
  const respelled = values.map((value) => (typeof value === 'string' ? Number(value) || 0 : String(value)));
  const samples = [null, true, false, ...respelled, ...numbersAround(values), ...textsAround(values)];
  return samples.every((value) => widely(value) >= narrowly(value));
}
