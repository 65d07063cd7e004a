import { describe, expect, test } from 'vitest';
import { inspectInput } from '../../../src/analyzers/input';
import { redact } from '../../../src/analyzers/redact';
import { BOT_TOKEN, CARD, SECRETS, TOKEN, typesOf } from './samples';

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
    ['after a colour code', `\x1b[1;32m${SECRETS.openai_key}\x1b[0m`],
    ['after a colour code that is spelled out', `\\033[32m${SECRETS.jwt}`],
    ['after an escaped colour code', `\\u001b[0m${SECRETS.registry_token}`],
    ['after a web colour', `#ff0000${SECRETS.openai_key}`],
    ['with a colour code inside it', `\x1b[31m\x1b[K${TOKEN.slice(0, 4)}\x1b[m\x1b[K${TOKEN.slice(4)}`],
    ['after a lower-case escape', `a%3d${SECRETS.openai_key}`],
    ['after a quoted-printable escape', `key=3D${SECRETS.openai_key}`],
    ['joined to a word', `token${TOKEN}`],
    ['after /bot', `/bot${BOT_TOKEN}/sendMessage`],
    ['after /bot, URL-encoded', `/file/bot${encodeURIComponent(BOT_TOKEN)}/a.jpg`],
    ['as the password of a URL', 'postgres://app:s3cr3tpw@db.internal/x'],
  ])('one is found %s', (_, text) => expect(typesOf(inspect({ text }))).toEqual(['input.secret']));

  test('one in a key is found, and no path quotes it', () => {
    const scan = inspect({ outer: { [TOKEN]: { inner: CARD } } });
    expect(scan.signals.map(({ type, path }) => [type, path])).toEqual([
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
      task: 'task-admin-review-of-the-quarterly-figures',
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

test.each([
  { text: 'EAN 4012345678024' },
  { text: 'SD card, 64 GB, EAN-13: 4012345678024' },
  { items: [4012345678024] },
  { gtin: '30569309025904' },
  { text: 'call +4915123456787' },
  { text: 'Tracking number: 4000123456789017' },
  { text: 'Your order #5100123456789013 has shipped' },
  { parcelId: '5600123456789018' },
])('%j is another kind of number', (input) => {
  expect(inspect(input).signals).toEqual([]);
  expect(redact(input).redacted).toBe(false);
});

test.each([
  { order_id: CARD },
  { text: `EAN ${CARD}` },
  { text: `Pay the order ${CARD}` },
  { text: 'order no. 4242 4242 4242 4242' },
  { text: `\x1b[1m${CARD}` },
  { card: '4012345678024' },
  { text: '4222222222222' },
  { text: '30569309025904' },
])('%j still holds a card number', (input) => {
  expect(typesOf(inspect(input))).toEqual(['input.card_number']);
  expect(redact(input).redacted).toBe(true);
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
    [{ amount: '1,50,000' }, 150_000],
    [{ amount: '₹ 12,34,567.50' }, 1_234_567.5],
    [{ amount: '150000 SEK' }, 150_000],
    [{ amount: 'kes 900' }, 900],
    [{ amount: '500 usd' }, 500],
    [{ amount: '2.500,00 zł' }, 2500],
    [{ amount: '1\u202f500,50\u00a0€' }, 1500.5],
    [{ amount: 'CHF 1’500.-' }, 1500],
    [{ amount: 'R$ 1.200,00' }, 1200],
    [{ amount: 'US$500 USD' }, 500],
    [{ amount: '$150k' }, 150_000],
    [{ amount: '1.5M' }, 1_500_000],
    [{ amount: '2 lakh' }, 200_000],
    [{ amount: '5万円' }, 50_000],
    [{ amount: '５００' }, 500],
    [{ amount: '٥٠٠' }, 500],
    [{ amount: '-$5' }, -5],
    [{ amount: '50 usd' }, 50],
    [{ units: 500, currency: 'USD' }, 500],
    [{ to: { currencyCode: 'USD', units: '500', nanos: 750_000_000 } }, 500],
    [{ amount: { units: 500 } }, 500],
    [{ value: 500, ccy: 'USD' }, 500],
    [{ quantity: 500, currency: 'USD' }, 500],
    [{ price: 5, quantity: 500, currency: 'USD' }, 5],
    [{ op: 'replace', path: '/price', value: 500 }, 500],
    [{ label: 'Amount', value: '500' }, 500],
    [{ body: 'to=ada&amount=500' }, 500],
    [{ url: '/pay?amount=500' }, 500],
    [{ payload: '<amount>500</amount>' }, 500],
    [{ gift_card_value: 500 }, 500],
    [{ max_spend: 500 }, 500],
    [{ refund: 500 }, 500],
    [{ amount: { dollar_part: 500, scale: 2 } }, 500],
    [{ items_total: 500 }, 500],
    [{ note: 'send 150000 sek, please' }, 150_000],
    [{ note: 'about $1.5 million' }, 1_500_000],
    [{ note: '$5 more' }, 5],
  ])('%j holds %d', (input, amount) => expect(amountsOf(input)).toEqual([amount]));

  test.each([
    'five hundred',
    'all',
    '50 x 100',
    '50-5000',
    '5 000 0',
    '1,5000',
    '1_000',
    '5万3千',
    '(500)',
    '50 xyz',
    'Infinity',
    '5\u200b00',
  ])('%j cannot be read whole', (amount) => {
    expect(inspect({ amount }).signals).toEqual([
      { type: 'input.amount', confidence: 0.9, kind: 'unreadable', path: '/amount' },
    ]);
  });

  test('a part that can be read does not excuse the rest', () => {
    expect(amountsOf({ amount: '$5 x 900' })).toEqual([5, undefined]);
  });

  test.each([
    { total_pages: 3, total_steps: 9000, payment_id: 77 },
    { payment: 'card', payment_status: 'paid', payment_terms: 'net 30' },
    { payment: 'pm_1Nq8', cost_center: 4711 },
    { payment: { exp_year: 2027, last4: '4242' } },
    { sort: { price: 'asc' }, price_range: 'any', amount: '' },
    { tip: 'Wash at 30 degrees, and never tumble dry it.' },
    { price: { currency: 'USD', unit: 'kg' }, year: 2027, currency: 'USD' },
    { query: 'top 100 songs, PHP 8, AMD 7950, 5 pounds of flour' },
  ])('%j holds no amount', (input) => expect(amountsOf(input)).toEqual([]));

  test('a card number typed as an amount is not quoted', () => {
    expect(JSON.stringify(inspect({ amount: CARD }))).not.toContain(CARD);
  });
});
