import { describe, expect, test } from 'vitest';
import { basisRead } from '../../../src/analyzers/stakes/basis';
import { newsAfterFilling, pageChanges, readChanges } from '../../../src/analyzers/stakes/changes';
import { givesDate } from '../../../src/analyzers/stakes/kinds';
import { pageFactsOf } from '../../../src/analyzers/stakes/page-facts';
import { rowsOf } from '../../../src/analyzers/stakes/page-rows';
import { isSameButForTime } from '../../../src/analyzers/stakes/passing-time';
import { readFactsOf } from '../../../src/analyzers/stakes/read-facts';

const NOW = Date.parse('2027-03-01T10:07:40Z');
const lines = (facts) =>
  facts.map(({ label, value, isTotal }) => `${isTotal ? '= ' : ''}${label ? `${label}|` : ''}${value}`);

/** A text, a list of children, or a node as it is. */
const node = (it) => (typeof it === 'string' ? { text: it } : Array.isArray(it) ? { children: it.map(node) } : it);
const as = (role, it) => ({ ...node(it), role });
const factsOn = (page, names = [], isDated = false) => pageFactsOf(rowsOf(node(page)), { names, givesDate: isDated });

describe('the facts of a read', () => {
  test.each([
    [
      'an object',
      {
        items: [{ product: { name: 'Tea', stock: 9 }, size: 'L', quantity: 2, lineTotal: 8 }],
        total: 8,
        currency: 'EUR',
        count: 2,
      },
      ['2 × Tea · L|8 EUR', '= total|8 EUR'],
    ],
    [
      'prose',
      { content: [{ text: 'Cart:\n2× Tea = 8 PLN\nTry our new kettle, only 99 PLN\nTotal: 8 PLN' }] },
      ['2× Tea|8 PLN', '= Total|8 PLN'],
    ],
    [
      'JSON in a text',
      JSON.stringify({
        hotel: { name: 'Seaview' },
        checkIn: '2027-04-01',
        nights: 3,
        totalPrice: { amount: 300, currency: 'USD' },
      }),
      ['hotel name|Seaview', 'checkIn|2027-04-01', 'nights|3', '= totalPrice|300 USD'],
    ],
    [
      'Markdown',
      '| Item | Qty | Price |\n|---|---|---|\n| Tea | 2 | $8 |\n\n**Total:** $8',
      ['Tea · 2|$8', '= Total|$8'],
    ],
    ['JSON beside a note', { content: [{ text: 'Here is the cart' }, { text: '{"total":8}' }] }, ['= total|8']],
    ['a sum in cents', { total_cents: 1999, currency: 'USD' }, ['= total_cents|1999 cents (USD)']],
    ['a list without prices', 'Your cart:\n- Yahtzee!\n- Mug\nTotal: $20', ['Yahtzee!', 'Mug', '= Total|$20']],
    ['a count, which is no sum', { totalCount: 40, total_pages: 2, ads: [{ name: 'Kettle', price: 9 }] }, []],
  ])('%s', (_, result, expected) => {
    expect(lines(readFactsOf(result, []))).toEqual(expected);
  });

  test('of a list, only the row that the call names counts', () => {
    const orders = [1, 2].map((n) => ({ id: `A${n}`, customer: `Made-up ${n}`, total: n * 10 }));
    expect(lines(readFactsOf({ orders }, ['A2']))).toEqual(['orders customer|Made-up 2', '= orders total|20']);
  });
});

describe('a later read of a cart', () => {
  const changes = (...results) =>
    readChanges(...results.map((result) => basisRead({ tool: 'get_cart', input: {}, result, at: NOW }, 'summary')));

  test.each([
    [{ lines: [{ name: 'Tea', n: 1 }] }, { lines: [{ name: 'Tea', n: 9 }] }],
    [
      { total: 4, recurring: false },
      { total: 4, recurring: true },
    ],
    ['Green tea\nTotal: $20', 'Dog food\nTotal: $20'],
    ['Charger x1 comes to $149!', 'Charger x9 comes to $1341!'],
    ['Kettle $40, only 3 left\nTotal: $40', 'Toaster $40, only 3 left\nTotal: $40'],
  ])('differs by what the card did not show: %j', (before, after) => {
    expect(changes(before, after)).not.toEqual([]);
  });

  test.each([
    [
      { total: 4, tip: 'Try our kettle!', items: [{ name: 'Tea', stock: 9 }] },
      { total: 4, tip: 'Socks on sale', items: [{ name: 'Tea', stock: 8 }] },
    ],
    [
      { total: 4, csrfToken: 'a' },
      { total: 4, csrfToken: 'b' },
    ],
    ['Total: $20\nKettles for $9!', 'Total: $20\nSocks for $2!'],
    ['Total: $20\nSponsored: kettles', 'Total: $20\nSponsored: socks'],
  ])('does not differ by adverts or stock: %j', (before, after) => {
    expect(changes(before, after)).toEqual([]);
  });
});

const SUMMARY = [
  as('heading', 'Seaview Hotel'),
  [
    ['Dates', 'Apr 1 - Apr 4'],
    ['Guests', '2 Adults'],
  ],
  [
    ['3 Nights', '$300'],
    [['Total', 'Guaranteed price'], '$330'],
  ],
];

describe('the facts of a page', () => {
  test('are those of the summary around its total', () => {
    const page = [
      as('title', 'Complete your stay'),
      [as('heading', 'Our story'), 'Since 12 May 1950, by the sea.'],
      SUMMARY,
    ];
    expect(lines(factsOn(page))).toEqual([
      'Seaview Hotel',
      'Dates|Apr 1 - Apr 4',
      'Guests|2 Adults',
      '3 Nights|$300',
      '= Total · Guaranteed price|$330',
    ]);
  });

  test('hold none of the prices of a catalog', () => {
    const products = [1, 2, 3, 4, 5, 6].map((n) => [as('heading', `Tea ${n}`), `${n}9 zł`]);
    expect(lines(factsOn([as('title', 'Catalog'), products]))).toEqual(['Catalog']);
  });

  test('are the row of the record that the call names, and not the sum of all', () => {
    const rows = [as('item', ['A1', 'Tea', '$8']), as('item', ['B2', 'Mug', '$5']), as('item', ['Total', '$13'])];
    expect(lines(factsOn([as('title', 'Orders'), rows], ['B2']))).toEqual(['B2 · Mug|$5']);
  });

  test('hold the total of an order whose items have totals too, and none of a list of orders', () => {
    const items = [1, 2, 3, 4, 5].map((n) => [as('heading', `Lamp ${n}`), `Item total: $${n}0`]);
    expect(lines(factsOn([...items, 'Order total: $150']))).toContain('= Order total|$150');
    expect(lines(factsOn([as('title', 'Orders'), items]))).toEqual(['Orders']);
  });

  test('hold the total, although the call names a thing that stands apart from it', () => {
    const details = [as('heading', 'Details'), 'Cart C-1042', 'Signed in.'];
    expect(lines(factsOn([details, SUMMARY], ['C-1042']))).toContain('= Total · Guaranteed price|$330');
  });

  test('are those of a dialog with a total, and not of a banner', () => {
    const dialog = (text) => as('dialog', [as('heading', 'Please note'), text]);
    expect(lines(factsOn([SUMMARY, dialog('Total: $5')]))).toEqual(['Please note', '= Total|$5']);
    expect(factsOn([SUMMARY, dialog('We keep your choice for 180 days.')])).toEqual(factsOn([SUMMARY, 'Welcome.']));
  });

  test("hold a checkout's total, although the call names one of its items", () => {
    const page = [as('heading', 'Order summary'), as('item', 'Kettle KT-100 $40'), 'Total: $49'];
    expect(lines(factsOn(page, ['KT-100']))).toContain('= Total|$49');
  });

  test.each(['Subtotal: $55', 'Pay $55'])('hold "%s" and the items, where there is no total', (sum) => {
    const items = [1, 2, 3, 4, 5].map((n) => as('item', `Lamp ${n} $11`));
    expect(factsOn([as('title', 'Checkout'), items, sum])).toHaveLength(7);
  });

  test.each(['Subscribe for $49/month', 'Apr 1 – 4', 'Then from $600 a year'])('hold "%s" whole', (price) => {
    expect(lines(factsOn([as('title', 'Plan'), price]))).toContain(price);
  });

  test('hold the price on a button, where the page has no other', () => {
    expect(lines(factsOn([as('title', 'Kettle'), '1.7 litres', 'Buy now for $49'])).join()).toContain('$49');
  });

  test('hold dates that stand apart from the price, unless the call gives its own', () => {
    const trip = [as('heading', 'Outbound'), 'London to Lisbon.', 'Thu 1 April 2027'];
    const page = [trip, [as('heading', 'Price details'), 'Taxes: £40', 'Total: £340']];
    expect(lines(factsOn(page))).toContain('Thu 1 April 2027');
    for (const each of [page, [as('title', 'Bistro'), as('dialog', trip)], [as('title', 'Bistro'), trip]])
      expect(lines(factsOn(each, [], true))).not.toContain('Thu 1 April 2027');
  });

  test('hold the places of a trip beside its times', () => {
    const leg = [
      as('heading', 'Outbound'),
      'Fri, 12 Mar 2027',
      [['07:25', 'London (LGW)'], '2h 50m', ['11:15', 'Rome (FCO)']],
    ];
    expect(lines(factsOn([leg, [as('heading', 'Price details'), 'Taxes: £40', 'Total: £340']]))).toEqual(
      expect.arrayContaining(['London (LGW)', 'Rome (FCO)']),
    );
  });

  const transfer = (last) => [
    as('heading', 'Transfer details'),
    ['You send', '£1,200.00'],
    ['Rate', '1.16'],
    [last, '£5.14'],
  ];

  test.each([
    [
      [as('heading', 'Recipient details'), ['Name', 'Ada Example'], ['IBAN', 'PT50 0002 0123 1234 5678 9015 4']],
      'Name|Ada Example',
    ],
    [[as('heading', 'Payee'), 'Ada Example'], 'Ada Example'],
    [[as('heading', 'Empfänger'), 'Ada Example', 'DE89 3704 0044 0532 0130 00'], 'Ada Example'],
    [[as('heading', 'Who'), ['Beneficiary', 'Ada Example'], 'Checked.'], 'Beneficiary|Ada Example'],
    [[as('item', ['Payment', 'Visa', 'Change']), as('item', ['Language', 'English', 'Change'])], 'Payment|Visa'],
    [[as('heading', 'Wallet'), 'Visa ending in 4242'], 'Visa ending in 4242'],
  ])('hold who is paid, and with what, apart from the sum: %#', (party, line) => {
    for (const last of ['Total', 'Fees'])
      expect(lines(factsOn([as('title', 'Check your transfer'), transfer(last), party]))).toContain(line);
  });

  test('hold the total of a bill for fees, and of a tax that is due', () => {
    const items = [1, 2, 3, 4, 5].map((n) => `Course ${n} £${n}0`);
    expect(lines(factsOn([as('title', 'Term'), [...items, 'Total fees: £150']]))).toContain('= Total fees|£150');
    const tax = [as('title', 'Tax'), 'Total income: £48,000', 'Total tax to pay: £7,086'];
    expect(lines(factsOn(tax))).toContain('= Total tax to pay|£7,086');
  });

  test.each([
    [[as('heading', 'Recent payments'), 'Payee: Max Example', 'Sent 12 May 2026']],
    [[as('heading', 'Sent'), 'Payee: Max Example', 'Payee: Eva Example']],
    [[as('heading', 'Saved cards'), 'Visa ending in 4242']],
    [[as('heading', 'Cards'), 'Visa •••• 4242', 'Amex •••• 1005']],
    [[as('heading', 'Fly away'), 'From: Manchester', 'To: Malaga']],
    [[as('heading', 'Account'), 'Profile', 'ada@example.org', 'Messages (2)']],
    [[as('heading', 'From our blog'), '12 December 2026', 'Five ways to light a room']],
    [[as('heading', 'Guest reviews'), [as('heading', 'Lovely'), 'Junior suite', '14 August 2026']]],
  ])('hold nothing of a section about other things: %#', (section) => {
    const order = [as('heading', 'Order summary'), '1 × Lamp £40', 'Total: £40'];
    expect(lines(factsOn([section, order]))).toEqual(['Order summary', '1 × Lamp £40', '= Total|£40']);
  });

  test('hold the payee beside a long history of payments', () => {
    const history = [as('heading', 'Recent payments'), ...[...'ABCDEFGHI'].map((letter) => `Payee: Made-up ${letter}`)];
    const page = [[as('heading', 'Who'), 'Payee: Ada Example'], transfer('Total'), history];
    expect(lines(factsOn(page)).filter((line) => line.startsWith('Payee'))).toEqual(['Payee|Ada Example']);
  });

  test("hold a trip's dates although there is a deadline, or the call gives a date of birth", () => {
    const trip = [as('heading', 'Outbound'), 'Thu 1 April 2027'];
    const price = [as('heading', 'Price'), 'Total: £340', 'Free cancellation until 5 Mar 2027'];
    const facts = factsOn([trip, price], [], givesDate({ passenger: { date_of_birth: '1990-04-02' } }));
    expect(lines(facts)).toContain('Thu 1 April 2027');
  });

  test('hold no list of payees, no menu and no empty form', () => {
    const payees = [...'ABCDEFGHI'].map((letter) => as('item', ['Payee', `Made-up ${letter}`]));
    const menu = [as('heading', 'Account'), 'Profile.', 'Sign out.'];
    const form = [as('heading', 'Recipient'), 'Full name.', 'Address line 1'];
    expect(factsOn([payees, menu, form, SUMMARY])).toEqual(factsOn([SUMMARY, 'Welcome.']));
  });

  test.each([
    ['Total fees', false],
    ['Total savings', false],
    ['Total transfer fees', false],
    ['Tax total', false],
    ['Total VAT included', true],
    ['Total with fees', true],
  ])('hold "%s", which is the total: %s', (label, isTotal) => {
    expect(lines(factsOn([as('title', 'Send'), transfer(label)]))).toEqual(
      expect.arrayContaining(['You send|£1,200.00', `${isTotal ? '= ' : ''}${label}|£5.14`]),
    );
  });

  test('do not take the labels of an empty form for an address', () => {
    const form = [as('heading', 'Shipping address'), 'Your name', 'Address line 1', 'Your town'];
    expect(lines(factsOn([form, SUMMARY]))).not.toContain('Address line 1');
  });

  test.each([
    ['Gesamtsumme', '1.341,00 €'],
    ['Total à payer', '49,90 €'],
    ['合計', '¥1,200'],
    ['Amount due', '1341'],
  ])('include %s %s from a description list', (label, value) => {
    const page = [as('title', 'Order'), ['Shipping', '$4.00', label, value, 'Thank you', 'a', 'b', 'c']];
    expect(factsOn(page)).toContainEqual({ label, value, isTotal: true });
  });
});

describe('a later look at a page', () => {
  function changes(before, after, { width = 800, seconds = 20 } = {}) {
    const look = (page, at, at_width) => ({ title: 'Shop', width: at_width, at, facts: factsOn(page) });
    return pageChanges(look(before, NOW, 800), look(after, NOW + seconds * 1000, width), rowsOf(node(after)));
  }
  const cart = (total, ...more) => [as('title', 'Cart'), as('item', '1 × Tea'), `Total: $${total}`, ...more];

  test('differs once the order is to be repeated', () => {
    expect(changes(cart(8), cart(8, 'Repeat this order every month'))).toMatchObject([
      { after: 'Repeat this order every month' },
    ]);
    expect(changes(cart(8), cart(8, 'New designs every week'))).toEqual([]);
  });

  test('differs by a total, an item or a date', () => {
    expect(changes(cart(149), cart('1,341'))).toEqual([{ field: 'Total', before: '$149', after: '$1,341' }]);
    expect(changes(cart(149), cart(149, as('item', '1 × Mug')))).toEqual([
      { field: '', before: null, after: '1 × Mug' },
    ]);
    expect(changes(cart(1, 'Arrives: 3 April'), cart(1, 'Arrives: 9 April'))).toHaveLength(1);
    expect(changes(cart(1, 'Table: 19:00'), cart(1, 'Table: 18:00'), { seconds: 60 })).toHaveLength(1);
  });

  test.each([
    ['10:07:40', '10:08:00'],
    ['Local time: 11:07', 'Local time: 11:08'],
    ['Your cart is held for 09:59', 'Your cart is held for 04:30'],
    ['Offer ends in 2h 10m 5s', 'Offer ends in 2h 9m 45s'],
    ['4:59', '4:39'],
    ['Price locked for 299s', 'Price locked for 279s'],
    ['Price $5 expires in 59 seconds', 'Price $5 expires in 39 seconds'],
    ['Sponsored: kettles at $19', 'Sponsored: socks at $4'],
    ['Flash sale! Kettles $19', 'Fly to Rome from $49'],
    ['Order in the next 2 hrs 14 mins to get it by Apr 3', 'Order in the next 2 hrs 13 mins to get it by Apr 3'],
    ['Time to pay for it: 9 min 58 sec', 'Time to pay for it: 9 min 55 sec'],
    ['Ad: kettles at $19', 'Socks at $4 · Advertisement'],
    ['Recommended: kettles at $19', 'Recommended for you: socks at $4'],
    ['Kettle $40 (only 3 left)', 'Kettle $40 (only 2 left)'],
    [
      [as('heading', 'You may also like'), 'Kettle $19', 'Mug $3'],
      [as('heading', 'You may also like'), 'Socks $4', 'Mug $3'],
    ],
    ['Only 3 rooms left', 'Only 2 rooms left'],
    ['12 people are viewing this', '14 people are viewing this'],
  ])('does not differ by "%s" becoming "%s"', (before, after) => {
    expect(changes(cart(149, before), cart(149, after))).toEqual([]);
  });

  test('does not differ by what a narrower page hides, but does by what the same page hides', () => {
    const hidden = [as('title', 'Cart'), as('item', '1 × Tea'), { text: 'Total: $149', isHidden: true }];
    expect(changes(cart(149), hidden, { width: 500 })).toEqual([]);
    expect(changes(cart(149), hidden)).toHaveLength(1);
  });

  test('does not differ by a passing state, or by words that a narrower page leaves out', () => {
    const summary = (...rows) => [as('heading', 'Summary'), ...rows];
    expect(changes(summary('Tea $4', 'All changes saved', 'Total: $4'), summary('Tea $4', 'Total: $4'))).toEqual([]);
    const wide = summary('Tea $4', 'Total (incl. VAT): $4');
    expect(changes(wide, summary('Tea $4', 'Total: $4'), { width: 500 })).toEqual([]);
    expect(changes(wide, summary('Tea $4', 'Total: $9'), { width: 500 })).not.toEqual([]);
  });

  test('after filling, differs only by a sum, or by a date that the input did not give', () => {
    const found = changes(cart(1, 'Guests: 2', 'Arrives: 3 April'), cart(99, 'Guests: 4', 'Arrives: 9 April'));
    const news = (input) => newsAfterFilling(found, input).map(({ field }) => field);
    expect(news({ guests: 4, from: '2027-04-09' })).toEqual(['Total']);
    expect(news({ guests: 4 })).toEqual(['Total', 'Arrives']);
    const added = changes(cart(1), cart(1, 'Donate $25.00'));
    expect([25, 5].map((amount) => newsAfterFilling(added, { amount }).length)).toEqual([0, 1]);
  });
});

test.each([
  ['Departs 14:37', 'Departs 14:52'],
  ['Reserved for 19:00', 'Reserved for 19:30'],
  ['2027-04-01 14:00:00', '2027-04-01 15:00:00'],
  ['$5, held for 04:59', '$6, held for 04:39'],
])('"%s" and "%s" differ by more than time', (before, after) => {
  expect(isSameButForTime(before, after, NOW, NOW + 30_000)).toBe(false);
});
