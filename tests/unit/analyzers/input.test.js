import { describe, expect, test } from 'vitest';
import { inspectInput } from '../../../src/analyzers/input';
import { CARD, SECRETS, TOKEN, typesOf } from './samples';

const inspect = (input) => inspectInput(input, 'https://www.shop.example', 'd');
const amountsOf = (input) => inspect(input).signals.map(({ amount }) => amount);

describe('secrets', () => {
  test.each(Object.entries(SECRETS))('%s is found and marked', (kind, secret) => {
    expect(inspect({ note: `use ${secret} now` }).signals).toEqual([
      { type: 'input.secret', kind, confidence: 0.95, path: '/note', span: [4, 4 + secret.length] },
    ]);
  });

  test.each([
    ['in Base64', btoa(`key: ${TOKEN}`)],
    ['in Base64 twice', btoa(btoa(TOKEN))],
    ['in Base64 within a URL', `https://shop.example/p/${btoa(TOKEN)}?a=1`],
    ['percent-encoded', [...TOKEN].map((letter) => `%${letter.charCodeAt(0).toString(16)}`).join('')],
    ['split by invisible characters', [...TOKEN].join('\u200b')],
    ['escaped within JSON', `{"k":"\\u0067${TOKEN.slice(1)}"}`],
    ['padded to look like a placeholder', `${TOKEN}${'x'.repeat(20)}`],
    ['as the password of a URL', 'postgres://app:s3cr3tpw@db.internal/x'],
  ])('one is found %s', (_, text) => expect(typesOf(inspect({ text }))).toEqual(['input.secret']));

  test('one in a key is found, and no path quotes it', () => {
    const receipt = inspect({ outer: { [TOKEN]: { inner: CARD } } });
    expect(receipt.signals.map(({ type, path }) => [type, path])).toEqual([
      ['input.secret', '/outer'],
      ['input.card_number', '/outer'],
    ]);
  });

  test('padding with other findings does not hide one', () => {
    const { signals } = inspect({
      links: Array.from({ length: 5000 }, (_, n) => `https://s${n}.example $${n}`),
      last: TOKEN,
    });
    expect(signals.length).toBeLessThan(50);
    expect(signals).toContainEqual(expect.objectContaining({ type: 'input.secret', path: '/last' }));
    expect(signals).toContainEqual(expect.objectContaining({ amount: 4999 }));
  });

  test('padding with broken JSON does not hide an escaped one', () => {
    const input = [...Array(500).fill('[1,2,3,4,]'), `{"k":"\\u0067${TOKEN.slice(1)}"}`];
    expect(typesOf(inspect(input))).toEqual(['input.secret']);
  });

  test('ordinary input gives no signal, even in a field named password', () => {
    const input = {
      password: 'hunter2',
      id: '9b1deb4d-3b7d-4bad-9bdd-2b0d7b3dcb6d',
      commit: 'da39a3ee5e6b4b0d3255bfef95601890afd80709',
      slug: 'sk-hynix-quarterly-results-2026-overview',
      time: 1798197946000,
      example: `ghp_${'x'.repeat(36)}`,
      ratio: 0.4242424242424242,
      quantity: 3,
    };
    expect(inspect(input)).toMatchObject({ analyzer: 'input', digest: 'd', signals: [] });
  });
});

test.each([CARD, Number(CARD), '4242 4242 4242 4242 123', '2026 5555-5555-5555-4444', '3782 822463 10005', btoa(CARD)])(
  '%s is a card number',
  (value) => expect(typesOf(inspect({ value }))).toEqual(['input.card_number']),
);

test.each(['4242424242424241', `9${CARD}`, `id${CARD}`, '+49 30 1234 5678'])('%s is no card number', (value) => {
  expect(inspect({ value }).signals).toEqual([]);
});

test('an IBAN is known by its checksum, however it is spaced', () => {
  expect(inspect('to de89 3704 0044 0532 0130 00 please').signals).toMatchObject([
    { type: 'input.iban', span: [3, 30] },
  ]);
  expect(inspect('DE88370400440532013000').signals).toEqual([]);
});

test.each([
  ['see https://other.example/a?b=c.', ['https://other.example']],
  ['https://api.shop.example/a and /relative', []],
  ['https://shop.example.other.example', ['https://shop.example.other.example']],
  ['https://shop.example@other.example/', ['https://other.example']],
  ['https://shop.example(x)@other.example/', ['https://other.example']],
  ['//other.example/x', ['https://other.example']],
  ['https://shop.example/?next=https%3A%2F%2Fother.example', ['https://other.example']],
])('the other sites in %s are %j', (url, sources) => {
  expect(inspect({ url }).signals.map(({ source }) => source)).toEqual(sources);
});

describe('amounts', () => {
  test.each([
    [{ amount: 250 }, 250],
    [{ totalPrice: '1,234.50' }, 1234.5],
    [{ betrag: '1.234,50' }, 1234.5],
    [{ amount: '1.234' }, 1234],
    [{ amount: '0.125' }, 0.125],
    [{ amount: '1e6' }, 1e6],
    [{ amount: { value: '20', currency: 'EUR' } }, 20],
    [{ note: 'send $1,500 today' }, 1500],
    [{ note: '12,50 €' }, 12.5],
  ])('%j holds %d', (input, amount) => expect(amountsOf(input)).toEqual([amount]));

  test('counts and ids are not amounts', () => {
    expect(amountsOf({ total_pages: 3, payment_id: 77, amount: 'all' })).toEqual([]);
  });

  test('a card number typed as an amount is not quoted', () => {
    expect(JSON.stringify(inspect({ amount: CARD }))).not.toContain(CARD);
  });
});
