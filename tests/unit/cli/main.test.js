import { expect, test } from 'vitest';
import { printable } from '../../../src/cli/terminal';
import { hatchway } from './support';

test.each([[['--help']], [['demo', '-h']]])('%j shows usage and exits 0', async (args) => {
  expect(await hatchway(...args)).toEqual({
    code: 0,
    stdout: expect.stringContaining('hatchway demo [--headless]'),
    stderr: '',
  });
});

test.each([[[]], [['constructor']], [['demo', '--nonsense']]])('%j is bad usage: exit 2 and no stack', async (args) => {
  const { code, stdout, stderr } = await hatchway(...args);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr).toContain('hatchway');
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('printed text cannot steer the terminal, and JSON keeps its value', () => {
  const text = 'é\u001b[2J\u009b\u202e\n\u{e0041}';
  expect(printable(text)).toBe('é\\u001b[2J\\u009b\\u202e\\n\\udb40\\udc41');
  expect(JSON.parse(printable(JSON.stringify(text)))).toBe(text);
});
