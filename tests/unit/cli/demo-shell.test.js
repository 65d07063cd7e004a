import { afterEach, expect, test, vi } from 'vitest';
import { main } from '../../../src/cli/main';
import { printable } from '../../../src/cli/terminal';
import { decodeText } from '../../../src/protocol/decode-text';

afterEach(() => vi.restoreAllMocks());

async function run(...args) {
  const spies = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, 'write').mockReturnValue(true));
  const code = await main(args);
  const [out, err] = spies.map((spy) => spy.mock.calls.map(([text]) => text).join(''));
  return { code, out, err };
}

test.each([[['--help']], [['demo', '-h']]])('%j shows usage and exits 0', async (args) => {
  expect(await run(...args)).toEqual({ code: 0, out: expect.stringContaining('hatchway demo [--headless]'), err: '' });
});

test.each([[[]], [['constructor']], [['demo', '--nonsense']]])('%j is bad usage: exit 2 and no stack', async (args) => {
  const { code, out, err } = await run(...args);
  expect({ code, out }).toEqual({ code: 2, out: '' });
  expect(err).toContain('hatchway');
  expect(err).not.toMatch(/^\s+at /m);
});

test('printed text cannot steer the terminal, and JSON keeps its value', () => {
  const text = 'é\u001b[2J\u009b\u202e\n\u{e0041}';
  expect(printable(text)).toBe('é\\u001b[2J\\u009b\\u202e\\n\\udb40\\udc41');
  expect(JSON.parse(printable(JSON.stringify(text)))).toBe(text);
});

test.each(['', '\ufeff'])('UTF-8 and UTF-16 read the same, with or without a byte order mark (%#)', (mark) => {
  const text = '{"name":"café 🛒"}';
  const encode = (encoding) => Buffer.from(mark + text, encoding);
  expect([encode('utf8'), encode('utf16le'), encode('utf16le').swap16()].map(decodeText)).toEqual([text, text, text]);
});

test('invalid bytes are refused, not replaced', () => {
  expect(() => decodeText(Buffer.from('{"a":"café"}', 'latin1'))).toThrow('not valid UTF-8');
});
