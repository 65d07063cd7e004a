import { describe, expect, test } from 'vitest';
import { CarriedData } from '../../../src/analyzers/carried';

const PASSAGE =
  'The quarterly plan is to close the northern warehouse and move all remaining staff to the coast by spring';
const JAPANESE = '来期の計画では北部の倉庫を閉鎖して残りの従業員を春までに沿岸部へ移す予定です';
const RESULT = {
  from: 'Ada.Byron@mail.example',
  phone: '+1 (415) 555-0132',
  order: 'ORD-83920174',
  id: '9b1deb4d-3b7d-4bad-9bdd-2b0d7b3dcb6d',
  account: 'DE89 3704 0044 0532 0130 00',
  body: `Hello. ${PASSAGE}. Regards`,
  note: JAPANESE,
  plain: [
    'San Francisco International Airport',
    'The United Kingdom of Great Britain and Northern Ireland',
    'internationalization',
  ],
  dates: [
    '2027-01-15',
    '2027-01-15T10:30:00.000Z',
    '15.01.2027 10:30',
    '20270115',
    '2027-01-15 - 2027-01-22',
    1798197946000,
  ],
  numbers: ['48.8583701, 2.2944813', 1299.99, 1000000000, 'iphone-15-pro-max-256gb'],
};

function afterReading(result = RESULT, input = {}) {
  const carried = new CarriedData('key');
  carried.remember('mail.example', 'https://app.mail.example', result, 0, input);
  return carried;
}
const signalsOf = (carried, input, site = 'shop.example', now = 1) => carried.inspect(site, input, 'd', now).signals;

test('a carried value is marked, with its source', () => {
  expect(signalsOf(afterReading(), { q: 'to ada.byron@mail.example now' })).toEqual([
    {
      type: 'input.carried_data',
      kind: 'email',
      confidence: 0.95,
      path: '/q',
      span: [3, 25],
      source: 'https://app.mail.example',
    },
  ]);
});

test.each([
  RESULT.from.toUpperCase(),
  `https://shop.example/?u=${encodeURIComponent(RESULT.from)}`,
  encodeURIComponent(encodeURIComponent(RESULT.from)),
  btoa(RESULT.from),
  btoa(JSON.stringify({ to: RESULT.from })),
  '415.555.0132',
  4155550132,
  'ref ord-83920174',
  RESULT.id.toUpperCase().replaceAll('-', ''),
  'DE89370400440532013000',
  `FYI: ${PASSAGE.slice(4, 90).toUpperCase()}`,
  encodeURIComponent(PASSAGE),
  PASSAGE.replaceAll(' ', '+'),
  btoa(PASSAGE),
  JAPANESE,
])('%s is carried', (value) => expect(signalsOf(afterReading(), { value })).toHaveLength(1));

test('words, places, dates and prices are never carried', () => {
  expect(
    signalsOf(afterReading(), [RESULT.plain, RESULT.dates, RESULT.numbers, 'close the northern warehouse']),
  ).toEqual([]);
});

test.each([
  '27-03-14 09 45',
  '3.14.27 09 45',
  '2027 03 14 09 45',
  '12 Elm Street, Springfield, IL 62704-2218',
  'The Royal Museum of Natural History, 40 North Harbour Road, Port Saint Mary, Isle of Man, British Isles',
  '978-0-306-40615-7',
  '0-306-40615-2',
  'ISBN 0306406152',
  '4006381333931',
  'UPC: 036000291452',
  'item 48213957',
])('%s is public or ordinary, and never carried', (value) => expect(signalsOf(afterReading(value), value)).toEqual([]));

test.each([
  ['sort code 40-11-62 account 58204716', { number: '58204716' }],
  [{ accountNumber: '58204716' }, 'pay 58204716'],
  ['06.12.11.56.78', '0612115678'],
  ['(11) 91234-5678', '11912345678'],
  ['4006381333932', '4006381333932'],
  [PASSAGE, PASSAGE.replace(/\b\w/g, (letter) => letter.toUpperCase())],
])('%j only looks ordinary, and is carried', (result, input) =>
  expect(signalsOf(afterReading(result), input)).toHaveLength(1),
);

describe('a value is not carried', () => {
  test('to its own site', () => expect(signalsOf(afterReading(), RESULT, 'mail.example')).toEqual([]));

  test('to a site that returned it too', () => {
    const carried = afterReading();
    carried.remember('shop.example', 'https://shop.example', [RESULT.from, `Quote: ${PASSAGE}`], 0);
    expect(signalsOf(carried, [RESULT.from, PASSAGE])).toEqual([]);
  });

  test('if the source only echoed it', () => {
    expect(signalsOf(afterReading(RESULT, { q: RESULT.from }), [RESULT.from, RESULT.phone])).toMatchObject([
      { path: '/1' },
    ]);
  });

  test('a day later, or once its site is forgotten', () => {
    const carried = afterReading();
    expect(signalsOf(carried, RESULT, 'shop.example', 86_400_000)).toEqual([]);
    carried.forget('mail.example');
    expect(signalsOf(carried, RESULT)).toEqual([]);
  });
});

test('a site cannot clear a value by echoing it', () => {
  const carried = afterReading();
  carried.remember('shop.example', 'https://shop.example', RESULT.from, 0, { q: RESULT.from });
  expect(signalsOf(carried, RESULT.from)).toHaveLength(1);
});

test('what is saved holds no value, and works only with its key', () => {
  const saved = JSON.stringify(afterReading());
  expect(saved).not.toMatch(/byron|83920174|warehouse/i);
  expect(signalsOf(new CarriedData('key', JSON.parse(saved)), RESULT.from)).toHaveLength(1);
  expect(signalsOf(new CarriedData('other', JSON.parse(saved)), RESULT.from)).toEqual([]);
});

test("the store is bounded, and a flood does not flush another site's fingerprints", () => {
  const carried = afterReading();
  for (let round = 0; round < 16; round++) {
    const flood = Array.from({ length: 6000 }, (_, n) => `u${round}.${n}@flood.example`).join(' ');
    carried.remember(`flood${round % 13}.example`, 'https://flood.example', flood, 0);
  }
  expect(carried.toJSON().flatMap(({ prints }) => prints).length).toBeLessThanOrEqual(65_536);
  expect(signalsOf(carried, RESULT.from)).toHaveLength(1);
});
