import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const messages = readdirSync('locales/en').flatMap((file) =>
  Object.entries(JSON.parse(readFileSync(`locales/en/${file}`, 'utf8'))),
);
const keys = messages.map(([key]) => key);

test('no two messages share a key, which Chrome compares without case', () => {
  const lower = keys.map((key) => key.toLowerCase());
  expect(lower.filter((key, index) => lower.indexOf(key) !== index)).toEqual([]);
});

test('Chrome can load every message', () => {
  // It refuses the whole extension over a bad key, or over `$word$`, which it takes for an undefined placeholder.
  expect(messages.filter(([key, text]) => !/^\w+$/.test(key) || /\$\w+\$/.test(text))).toEqual([]);
});

test('only the two buttons of a card are named Approve and Reject', () => {
  const named = messages.filter(([, text]) => text === 'Approve' || text === 'Reject').map(([key]) => key);
  expect(named.sort()).toEqual(['approvals_approve', 'approvals_reject']);
});
