import type { SignalType } from '../protocol/signals';
import type { Frame, Risk } from '../protocol/tool';
import type { Comparison } from './rule';

/** Each completes "when a call ...". */
export const RISK_WORDS: Record<Risk, string> = {
  READ: 'only reads',
  WRITE: 'changes something',
  CONSEQUENTIAL: 'is consequential',
  UNKNOWN: 'has an unknown effect',
};

/** A subject and what is said of it, so that a list need not repeat the subject. */
export const SIGNAL_WORDS: Record<SignalType, [subject: string, finding: string]> = {
  'input.secret': ['the input holds', 'a secret'],
  'input.card_number': ['the input holds', 'a card number'],
  'input.iban': ['the input holds', 'a bank account number'],
  'input.foreign_url': ['the input holds', 'a link to another site'],
  'input.amount': ['the input holds', 'an amount'],
  'input.carried_data': ['the input holds', 'data from another site'],
  'input.schema_violation': ['the input', "does not fit the tool's schema"],
  'definition.hidden_characters': ["the tool's definition holds", 'hidden characters'],
  'definition.instructs_agent': ["the tool's definition holds", 'instructions for the agent'],
  'definition.secret': ["the tool's definition holds", 'a secret'],
  'definition.changed': ['the tool', 'has changed in a way that matters'],
  'result.hidden_characters': ['it holds', 'hidden characters'],
  'result.instructs_agent': ['it holds', 'instructions for the agent'],
  'result.secret': ['it holds', 'a secret'],
  'tab.flagged_result': ['an earlier result in the tab', 'looked suspicious'],
};

export const OP_WORDS: Record<Comparison['op'], string> = {
  equals: 'is',
  not_equals: 'is not',
  one_of: 'is one of',
  not_one_of: 'is none of',
  greater_than: 'is more than',
  at_least: 'is at least',
  less_than: 'is less than',
  at_most: 'is at most',
  contains: 'contains',
  matches: 'looks like',
  not_matches: 'does not look like',
  present: 'is given',
  absent: 'is not given',
};

export const FRAME_WORDS: Record<Frame, string> = {
  top: 'the main page',
  'same-origin': "the site's own frames",
  'cross-origin': 'frames from other sites',
};

export const LONGEST_LIST = 6;

/** "a, b or c". A long list says how much it leaves out. */
export function listed(items: string[], word: 'and' | 'or'): string {
  const more = items.length - LONGEST_LIST + 1;
  const shown = more > 1 ? [...items.slice(0, LONGEST_LIST - 1), `${more} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} ${word} ${shown.at(-1)}` : shown.join('');
}

export function period(seconds: number): string {
  const units = [
    [86_400, 'a day', 'days'],
    [3600, 'an hour', 'hours'],
    [60, 'a minute', 'minutes'],
  ] as const;
  const [size, one, many] = units.find(([size]) => seconds % size === 0) ?? [1, 'a second', 'seconds'];
  return seconds === size ? one : `${seconds / size} ${many}`;
}
