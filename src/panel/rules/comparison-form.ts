import { type Comparison, NUMBER_OPS, TEXT_OPS } from '../../policy/rule';
import { childPath, pathKeys } from '../../protocol/json';

type Op = Comparison['op'];
type Scalar = string | number | boolean;

export type ComparisonForm = { field: string; op: Op; value: string };

export function takesValue(op: Op): boolean {
  return op !== 'present' && op !== 'absent';
}

export function takesList(op: Op): boolean {
  return op === 'one_of' || op === 'not_one_of';
}

const isAmong = (ops: readonly Op[], op: Op) => ops.includes(op);

/** `1,000` is a thousand to some and one to others, so only plain digits and a point make a number. */
export function numberIn(text: string): number {
  return /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]\d+)?$/.test(text.trim()) ? Number(text) : Number.NaN;
}

/** What a person means by a value. Double quotes keep as text what would otherwise be a number or be split. */
function scalarIn(typed: string, isText = false): Scalar {
  const text = typed.trim();
  if (/^".*"$/s.test(text)) return text.slice(1, -1).replaceAll('""', '"');
  if (isText) return text;
  if (text === 'true' || text === 'false') return text === 'true';
  // An id of twenty digits would lose its end as a number.
  return Math.abs(numberIn(text)) <= Number.MAX_SAFE_INTEGER ? Number(text) : text;
}

function scalarText(value: Scalar): string {
  const needsQuotes = typeof value === 'string' && (scalarIn(value) !== value || /^$|[",]/.test(value));
  return needsQuotes ? `"${value.replaceAll('"', '""')}"` : String(value);
}

function pathIn(field: string): string {
  if (field.startsWith('/')) return field;
  return field.trim() === ''
    ? ''
    : field
        .trim()
        .split('.')
        .reduce<string>((path, key) => childPath(path, key), '');
}

/** A path as people write it, such as `items.*.price`, wherever that reads back the same. */
export function fieldText(path: string): string {
  const dotted = pathKeys(path).join('.');
  return pathIn(dotted) === path ? dotted : path;
}

export function comparisonForm(comparison: Comparison): ComparisonForm {
  const { path, op } = comparison;
  const values = 'value' in comparison ? [comparison.value].flat() : [];
  const value = isAmong(TEXT_OPS, op) ? values.join() : values.map(scalarText).join(', ');
  return { field: fieldText(path), op, value };
}

/** Not yet checked: the rule's schema says whether it is a comparison. Digits are text for a field that `isText`. */
export function comparisonIn({ field, op, value }: ComparisonForm, isText?: (path: string) => boolean): unknown {
  const path = pathIn(field);
  if (!takesValue(op)) return { path, op };
  if (value.trim() === '' && !isAmong(TEXT_OPS, op)) return { path, op, value: undefined };
  if (isAmong(NUMBER_OPS, op)) return { path, op, value: numberIn(value) };
  if (isAmong(TEXT_OPS, op)) return { path, op, value };
  const items = value.match(/(?:"[^"]*"|[^,])+/g)?.filter((item) => item.trim() !== '');
  const read = (typed: string) => scalarIn(typed, isText?.(path));
  return { path, op, value: takesList(op) ? items?.map(read) : read(value) };
}
