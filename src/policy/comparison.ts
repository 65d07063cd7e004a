import { isObject, type Json, pathKeys } from '../protocol/json';
import { globMatcher } from './glob';
import type { Comparison } from './rule';
import { some, type Truth, truthOf } from './truth';

type ValueTest = (value: Json) => Truth;

/** Many rules may test one long text, so the last text that was folded is kept. */
let last = { text: '', folded: '' };

/** Letter case, and whether an accent is a character of its own, make no difference. */
function foldedText(text: string): string {
  if (text !== last.text) last = { text, folded: text.normalize().toLowerCase() };
  return last.folded;
}

function folded(value: Json): Json {
  return typeof value === 'string' ? foldedText(value).trim() : value;
}

/** `"4471"` is in doubt against a listed 4471, also where the list has other texts that it can be compared with. */
function among(listed: Json[], wanted: boolean): ValueTest {
  const types = new Set(listed.map((value) => typeof value));
  const values = new Set(listed.map(folded));
  const spellings = new Set([...values].map(String));
  return (value) => {
    if (!types.has(typeof value)) return 'unknown';
    if (values.has(folded(value))) return truthOf(wanted);
    return spellings.has(String(folded(value))) ? 'unknown' : truthOf(!wanted);
  };
}

function onNumber(holds: (value: number) => boolean): ValueTest {
  return (value) => (typeof value === 'number' && !Number.isNaN(value) ? truthOf(holds(value)) : 'unknown');
}

function onText(holds: (lowerCased: string) => boolean, wanted = true): ValueTest {
  return (value) => (typeof value === 'string' ? truthOf(holds(foldedText(value)) === wanted) : 'unknown');
}

/** Nothing is coerced: `"500"` is neither above nor below 100, whatever the site would make of it. */
function valueTest(comparison: Comparison): ValueTest {
  switch (comparison.op) {
    case 'equals':
    case 'not_equals':
      return among([comparison.value], comparison.op === 'equals');
    case 'one_of':
    case 'not_one_of':
      return among(comparison.value, comparison.op === 'one_of');
    case 'greater_than':
      return onNumber((value) => value > comparison.value);
    case 'at_least':
      return onNumber((value) => value >= comparison.value);
    case 'less_than':
      return onNumber((value) => value < comparison.value);
    case 'at_most':
      return onNumber((value) => value <= comparison.value);
    case 'contains': {
      const part = foldedText(comparison.value);
      return onText((text) => text.includes(part));
    }
    case 'matches':
    case 'not_matches': {
      const matches = globMatcher(foldedText(comparison.value).trim());
      return onText((text) => matches(text.trim()), comparison.op === 'matches');
    }
    case 'present':
    case 'absent':
      return () => truthOf(comparison.op === 'present');
  }
}

/** Tests what a node holds under `key`. `missing` is the answer where it holds nothing. */
function under(key: string, test: ValueTest, missing: Truth): ValueTest {
  if (key === '*') return (node) => (Array.isArray(node) ? some(node, test) : 'unknown');
  const isIndex = /^(0|[1-9]\d*)$/.test(key);
  return (node) => {
    let child: Json | undefined;
    if (isObject(node)) child = Object.hasOwn(node, key) ? node[key] : undefined;
    else if (isIndex && Array.isArray(node)) child = node[Number(key)];
    // A site may unpack what stands where the rule expects an object, such as JSON inside a string.
    else return 'unknown';
    return child === undefined ? missing : test(child);
  };
}

/** A site's default fills in for a missing argument, but must not get a call past a rule that wants it given. */
export function compileComparison(comparison: Comparison): (input: Json, given?: Json) => Truth {
  const isAboutAbsence = comparison.op === 'absent';
  const missing = truthOf(isAboutAbsence);
  const test = pathKeys(comparison.path).reduceRight((inner, key) => under(key, inner, missing), valueTest(comparison));
  return (input, given = input) => test(isAboutAbsence ? given : input);
}
