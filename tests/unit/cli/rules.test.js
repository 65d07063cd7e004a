import { expect, test } from 'vitest';
import { parseRulesetText } from '../../../src/policy/parse-file';
import { preset } from '../../../src/policy/presets';
import { ruleset } from '../policy/support';
import { hatchway, saved } from './support';

test('a valid file is read out in sentences', async () => {
  const { code, stdout } = await hatchway('rules', 'check', 'rules/presets/balanced.json');
  expect(code).toBe(0);
  expect(stdout).toContain('carried-data: Ask when the input holds data from another site.');
});

test('an invalid or missing file exits 1 with the cause, and bad usage exits 2', async () => {
  expect(await hatchway('rules', 'check', saved('{\n  "format" 1'))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Line 2'),
  });
  expect(await hatchway('rules', 'check', 'no-such.json')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no such file'),
  });
  expect((await hatchway('rules', 'check')).code).toBe(2);
});

test('text in a file cannot drive the terminal', async () => {
  const { stdout } = await hatchway('rules', 'check', saved(JSON.stringify(ruleset([], { name: '\u001b[2J' }))));
  expect(stdout).toContain('\\u001b[2J');
});

test('--policy prints a managed-policy file that holds the ruleset', async () => {
  const id = 'a'.repeat(32);
  const { stdout } = await hatchway('rules', 'check', 'rules/presets/strict.json', '--policy', id);
  expect(parseRulesetText(JSON.parse(stdout)['3rdparty'].extensions[id].ruleset).ruleset).toEqual(preset('strict'));
});
