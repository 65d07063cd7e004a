import { digestOfText } from '../protocol/digest';
import { isObject, type Json } from '../protocol/json';
import type { RiskScan, Scan } from '../protocol/signals';
import type { Risk, ToolDefinition } from '../protocol/tool';
import { fieldsOf } from './fields';
import { hintsOf } from './hints';

/** What is material about a definition. Wording is not. */
export type Profile = {
  /** The version of the analyzer that found `risk` and `signals`. The first release stored none. */
  analyzer?: number;
  risk: Risk;
  hints: string[];
  /** The path and declared types of each input field; a long one as a digest. */
  fields: string[];
  signals: string[];
  /** The origin that a form submits to, and how. Its path differs from page to page. */
  target?: string;
};

export type MaterialChange = 'risk' | 'hints' | 'input_fields' | 'signal' | 'form_target';

const LONGEST_TEXT = 48;
const MOST_FIELDS = 256;

const short = (text: string) => (text.length > LONGEST_TEXT ? digestOfText(text).slice(0, 32) : text);
const sortedSet = (items: string[]) => [...new Set(items)].sort();

const DEEPEST_TYPE = 4;

/** The types that a schema declares, also in its alternatives and for its items. */
function typesOf(schema: Json | undefined, depth = 0): string[] {
  if (!isObject(schema) || depth > DEEPEST_TYPE) return [];
  const within = (...parts: (Json | undefined)[]) =>
    parts.flatMap((part) => (Array.isArray(part) ? part : [part])).flatMap((part) => typesOf(part, depth + 1));
  return [
    ...(Array.isArray(schema.type) ? schema.type : [schema.type]).filter((type) => typeof type === 'string'),
    ...within(schema.anyOf, schema.oneOf, schema.allOf),
    ...within(schema.items).map((type) => `${type}[]`),
  ];
}

export function profileOf(definition: ToolDefinition, { risk, version }: RiskScan, scan: Scan): Profile {
  const { form, exposedTo = [] } = definition;
  const fields = sortedSet(
    fieldsOf(definition).map(({ path, schema }) => short([path, ...sortedSet(typesOf(schema))].join(' '))),
  );
  // Past the bound the rest are one digest, so any change among them counts as a new field.
  const rest = fields.length > MOST_FIELDS ? [digestOfText(fields.slice(MOST_FIELDS).join('\n'))] : [];
  return {
    analyzer: version,
    risk,
    hints: sortedSet([
      ...hintsOf(definition),
      ...(exposedTo.length > 0 ? [short(`exposed:${sortedSet(exposedTo)}`)] : []),
    ]),
    fields: [...fields.slice(0, MOST_FIELDS), ...rest],
    signals: sortedSet(scan.signals.map(({ type, kind }) => `${type}:${kind ?? ''}`)),
    ...(form && {
      target: short(`${form.method} ${URL.canParse(form.action) ? new URL(form.action).origin : form.action}`),
    }),
  };
}

function hasNew(before: string[], after: string[]): boolean {
  const known = new Set(before);
  return after.some((item) => !known.has(item));
}

/** The changes that void grants and ask again. That two analyzers disagree is no change of the site's. */
export function materialChanges(before: Profile, after: Profile): MaterialChange[] {
  const isComparable = before.analyzer === after.analyzer;
  const changes: [MaterialChange, boolean][] = [
    ['risk', isComparable && before.risk !== after.risk],
    ['hints', hasNew(before.hints, after.hints) || hasNew(after.hints, before.hints)],
    ['input_fields', hasNew(before.fields, after.fields)],
    ['signal', isComparable && hasNew(before.signals, after.signals)],
    ['form_target', before.target !== after.target],
  ];
  return changes.filter(([, changed]) => changed).map(([change]) => change);
}
