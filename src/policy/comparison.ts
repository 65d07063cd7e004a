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

function among(listed: Json[], wanted: boolean): ValueTest {
  const types = new Set(listed.map((value) => typeof value));
  const values = new Set(listed.map(folded));
  return (value) => (types.has(typeof value) ? truthOf(values.has(folded(value)) === wanted) : 'unknown');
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

export function compileComparison(comparison: Comparison): (input: Json) => Truth {
  const missing = truthOf(comparison.op === 'absent');
  return pathKeys(comparison.path).reduceRight((test, key) => under(key, test, missing), valueTest(comparison));
}
