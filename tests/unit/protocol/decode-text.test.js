import { expect, test } from 'vitest';
import { decodeText } from '../../../src/protocol/decode-text';

test.each(['', '\ufeff'])('UTF-8 and UTF-16 read the same, with or without a byte order mark (%#)', (mark) => {
  const text = '{"name":"café 🛒"}';
  const encode = (encoding) => Buffer.from(mark + text, encoding);
  expect([encode('utf8'), encode('utf16le'), encode('utf16le').swap16()].map(decodeText)).toEqual([text, text, text]);
});

test('invalid bytes are refused, not replaced', () => {
  expect(() => decodeText(Buffer.from('{"a":"café"}', 'latin1'))).toThrow('not valid UTF-8');
});

test.each(['', '1', '{}', '{"a":1}\n\0\0\0\0{"b":2}', '日本語'])('%j in UTF-8 is taken for nothing else', (text) => {
  expect(decodeText(Buffer.from(text))).toBe(text);
});
