import type { z } from 'zod';
import { quoted } from './file-syntax';

const TYPES: Record<string, string> = {
  string: 'text in double quotes',
  number: 'a number, without quotes',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list in [ ]',
  object: 'an object in { }',
};

const UNITS: Record<string, string> = { string: ' characters', array: ' items' };

function shown(value: unknown): string {
  if (typeof value === 'string') return quoted(value);
  if (Array.isArray(value)) return 'a list';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

function choice(values: unknown[], found: unknown): string {
  const expected = values.length > 1 ? `one of ${values.join(', ')}` : shown(values[0]);
  return found === undefined ? `This is missing; expected ${expected}` : `Expected ${expected}, found ${shown(found)}`;
}

/** Words for what zod finds in a ruleset. Checks that bring their own message do not come here. */
export function issueWording(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type': {
      const expected = TYPES[issue.expected] ?? issue.expected;
      const isMissing = issue.input === undefined;
      return isMissing ? `This is missing; expected ${expected}` : `Expected ${expected}, found ${shown(issue.input)}`;
    }
    case 'invalid_value':
      return choice(issue.values, issue.input);
    case 'invalid_union':
      return Array.isArray(issue.options) ? `Expected one of ${issue.options.join(', ')}` : undefined;
    case 'unrecognized_keys':
      return `The field ${issue.keys.map(quoted).join(', ')} does not belong here`;
    case 'too_small':
      return issue.origin in UNITS ? 'This must not be empty' : `This must be at least ${issue.minimum}`;
    case 'too_big':
      return `This must be at most ${issue.maximum}${UNITS[issue.origin] ?? ''}`;
    default:
      return undefined;
  }
}

/** `rules[2].scope.origins[0]: Write a site without a path` */
export function issueSentence({ path, message }: z.core.$ZodIssue): string {
  const place = path.map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`)).join('');
  return place ? `${place.slice(1)}: ${message}` : message;
}
