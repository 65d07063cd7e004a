import fc from 'fast-check';
import { expect, test } from 'vitest';
import { redact, redactText } from '../../../src/analyzers/redact';
import { CARD, SECRETS, TOKEN } from './samples';

const R = '[redacted]';

test('a value with nothing to hide is returned itself', () => {
  const value = {
    query: 'mugs',
    pageToken: 'abc',
    max_tokens: 5,
    hasPassword: true,
    url: 'https://a.example/?q=1',
    keyword: 'pin',
  };
  expect(redact(value).value).toBe(value);
  expect(redact(value).redacted).toBe(false);
});

test.each([
  'password',
  'newPassword',
  'user[password]',
  'PASSWD',
  'pin',
  'cvv',
  'api-key',
  'access_token',
  'Authorization',
  'Passwort',
  'contraseña',
  '密码',
])('a field named %s is redacted', (name) =>
  expect(redact({ [name]: 1234, keep: 1 })).toEqual({ value: { [name]: R, keep: 1 }, redacted: true }),
);

test("a form's password field is redacted whatever its name", () => {
  expect(redact({ f2: 'hunter2' }, { passwordFields: ['f2'] }).value).toEqual({ f2: R });
});

test('cards as numbers, keys, named pairs and JSON within strings are redacted, and the original is untouched', () => {
  const value = {
    n: Number(CARD),
    [TOKEN]: 1,
    [SECRETS.jwt]: 2,
    headers: [{ name: 'Cookie', value: 'a=b' }],
    body: JSON.stringify({ inner: JSON.stringify({ password: 'two words' }) }),
  };
  const before = structuredClone(value);
  expect(redact(value).value).toEqual({
    n: R,
    [R]: 1,
    [`${R} 2`]: 2,
    headers: [{ name: 'Cookie', value: R }],
    body: JSON.stringify({ inner: JSON.stringify({ password: R }) }),
  });
  expect(value).toEqual(before);
});

test('a key named __proto__ stays a key', () => {
  expect(JSON.stringify(redact(JSON.parse('{"__proto__":{"pin":1}}')).value)).toBe(`{"__proto__":{"pin":"${R}"}}`);
});

test.each([
  ['https://ada:pw1@a.example/x', `https://${R}@a.example/x`],
  ['https://a.example/?q=mug&password=a%20b&n=2', `https://a.example/?q=mug&password=${R}&n=2`],
  [
    'https://a.example/cb?code=abc#access_token=def&state=1',
    `https://a.example/cb?code=${R}#access_token=${R}&state=1`,
  ],
  [`https://a.example/hook/${TOKEN}/x`, `https://a.example/hook/${R}/x`],
  ['https://a.example/?n=4242+4242+4242+4242', `https://a.example/?n=${R}`],
  ['https://a.example/?a=1&next=%2Fin%3Fpassword%3Dpw1', `https://a.example/?a=1&next=${R}`],
  ['https://a.example/?user%5Bpassword%5D=pw1', `https://a.example/?user%5Bpassword%5D=${R}`],
])('%s is kept as %s', (url, kept) => expect(redactText(url)).toBe(kept));

test.each([
  ['my password is hunter2 ok', `my password is ${R} ok`],
  ['cut off: {"password": "two words", "a', `cut off: {"password": "${R}", "a`],
  ['DB_PASSWORD=abc run', `DB_PASSWORD=${R} run`],
  ['密码：abc123', `密码：${R}`],
  [`key ${SECRETS.private_key} end`, `key ${R} end`],
])('the text %j is kept as %j', (text, kept) => expect(redactText(text)).toBe(kept));

test('no secret survives, wherever it stands, and redacting twice changes nothing', () => {
  const secret = fc.constantFrom(...Object.values(SECRETS), CARD);
  fc.assert(
    fc.property(fc.jsonValue(), fc.string(), fc.string(), secret, (other, before, after, hidden) => {
      const text = `${before} ${hidden} ${after}`;
      const { value } = redact([other, { [text]: text }, JSON.stringify({ text })]);
      expect(JSON.stringify(value)).not.toContain(hidden.slice(-16));
      expect(redact(value).value).toEqual(value);
    }),
    { seed: 1, numRuns: 200 },
  );
});
