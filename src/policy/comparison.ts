import { isObject, type Json, pathKeys } from '../protocol/json';
import { globMatcher } from './glob';
import type { Comparison } from './rule';
import { some, type Truth, truthOf } from './truth';

type ValueTest = (value: Json) => Truth;

function folded(value: Json): Json {
  return typeof value === 'string' ? value.trim().toLowerCase() : value;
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
  return (value) => (typeof value === 'string' ? truthOf(holds(value.toLowerCase()) === wanted) : 'unknown');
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
      const part = comparison.value.toLowerCase();
      return onText((text) => text.includes(part));
    }
    case 'matches':
    case 'not_matches': {
      const matches = globMatcher(comparison.value);
      return onText((text) => matches(text.trim()), comparison.op === 'matches');
    }
    case 'present':
    case 'absent':
      return () => truthOf(comparison.op === 'present');
  }
}

/** `input` is `undefined` where it is not known, as for a tool that is only being listed. */
export function compileComparison(comparison: Comparison): (input: Json | undefined) => Truth {
  const keys = pathKeys(comparison.path);
  const test = valueTest(comparison);
  const missing = truthOf(comparison.op === 'absent');

  function walk(node: Json | undefined, depth: number): Truth {
    if (node === undefined) return missing;
    const key = keys[depth];
    if (key === undefined) return test(node);
    if (Array.isArray(node)) {
      if (key === '*') return some(node, (item) => walk(item, depth + 1));
      return /^(0|[1-9]\d*)$/.test(key) ? walk(node[Number(key)], depth + 1) : 'unknown';
    }
    // A site may unpack what stands where the rule expects an object or a list, such as JSON inside a string.
    if (!isObject(node) || key === '*') return 'unknown';
    return Object.hasOwn(node, key) ? walk(node[key], depth + 1) : missing;
  }

  return (input) => (input === undefined ? 'unknown' : walk(input, 0));
}
