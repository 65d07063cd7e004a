import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { main } from '../../../src/cli/main';
import { parseRulesetText } from '../../../src/policy/parse-file';
import { preset } from '../../../src/policy/presets';
import { ruleset } from './support';

async function run(...args) {
  const spies = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, 'write').mockReturnValue(true));
  const code = await main(['rules', ...args]);
  const [out, err] = spies.map((spy) => spy.mock.calls.join(''));
  vi.restoreAllMocks();
  return { code, out, err };
}

function fileOf(text) {
  const folder = mkdtempSync(join(tmpdir(), 'hatchway-rules-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'rules.json'), text);
  return join(folder, 'rules.json');
}

test('a valid file is read out in sentences', async () => {
  const { code, out } = await run('check', 'rules/presets/balanced.json');
  expect(code).toBe(0);
  expect(out).toContain('carried-data: Ask when the input holds data from another site.');
});

test('an invalid or missing file exits 1 with the cause, and bad usage exits 2', async () => {
  expect(await run('check', fileOf('{\n  "format" 1'))).toMatchObject({
    code: 1,
    err: expect.stringContaining('Line 2'),
  });
  expect(await run('check', 'no-such.json')).toMatchObject({ code: 1, err: expect.stringContaining('no such file') });
  expect((await run('check')).code).toBe(2);
});

test('text in a file cannot drive the terminal', async () => {
  const { out } = await run('check', fileOf(JSON.stringify(ruleset([], { name: '\u001b[2J' }))));
  expect(out).toContain('\\u001b[2J');
});

test('--policy prints a managed-policy file that holds the ruleset', async () => {
  const id = 'a'.repeat(32);
  const { out } = await run('check', 'rules/presets/strict.json', '--policy', id);
  expect(parseRulesetText(JSON.parse(out)['3rdparty'].extensions[id].ruleset).ruleset).toEqual(preset('strict'));
});
