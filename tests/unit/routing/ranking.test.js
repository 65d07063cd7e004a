import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findCapabilities } from '../../../src/routing/find-capabilities';
import { bytes, find, indexOf, names, OFFICE, tool } from './catalogs';

const office = indexOf(OFFICE);
const withoutQuery = (route) => find(office, {}, { route }).workingSet;
const first = (index, query, situation) => names(find(index, { query }, situation))[0];

test.each([
  ['its own words', 'delete invoice', 'delete_invoice'],
  ['inflected words', 'deleting invoices', 'delete_invoice'],
  ['synonyms', 'erase a client', 'delete_customer'],
  ['a phrase', 'get rid of the picture', 'delete_photo'],
  ['a verb parted from its particle', 'call the appointment off', 'cancel_meeting'],
  ['a word that only the vectors know', 'approve the minivan', 'approve_vehicle'],
  ['the prefix of an id', 'approve INV-204', 'approve_invoice'],
])('a tool is found by %s', (_how, query, expected) => {
  expect(first(office, query)).toBe(expected);
});

test('a question prefers a tool that reads, and a statement one that changes', () => {
  // The tools hold the same words, so only the action tells them apart.
  const pair = indexOf([tool('get_update_photo', 'A photo.'), tool('update_get_photo', 'A photo.')]);
  expect(first(pair, 'the photo')).toBe('update_get_photo');
  const swapped = indexOf([tool('delete_get_photo', 'A photo.'), tool('get_delete_photo', 'A photo.')]);
  expect(first(swapped, 'which photo')).toBe('get_delete_photo');
});

test('a search for a name finds that tool, even if the name holds no word', () => {
  expect(first(indexOf([...OFFICE, tool('do_it', '.')]), 'do_it')).toBe('do_it');
});

test("a site's keywords find a tool", () => {
  const index = indexOf([...OFFICE, tool('run_job', 'Runs it.', { keywords: ['zorblat'] })]);
  expect(first(index, 'zorblat')).toBe('run_job');
});

test.each([
  ['注文をキャンセルしたい', 'ja'],
  ['我想取消订单', 'zh'],
  ['猫', 'cat'],
  ['주문을 취소해 주세요', 'ko'],
  ['отменить бронирования', 'ru'],
  ['Rechnung', 'de'],
  ['reservation annulee', 'fr'],
])('%s matches by overlap', (query, expected) => {
  const index = indexOf([
    tool('ja', '注文をキャンセルします'),
    tool('zh', '取消一个订单'),
    tool('cat', '查看小猫照片'),
    tool('ko', '주문 취소'),
    tool('ru', 'Отмена бронирование'),
    tool('de', 'Rechnungsadresse ändern'),
    tool('fr', 'Réservation annulée'),
  ]);
  expect(first(index, query)).toBe(expected);
});

test('the route and recent calls settle a tie, and do not outvote the query', () => {
  const tied = indexOf(['cancel_blorp', 'cancel_quux', 'cancel_zork', 'get_zork'].map((name) => tool(name, '.')));
  expect(first(tied, 'cancel')).toBe('cancel_blorp');
  expect(first(tied, 'cancel', { route: '/quux/12' })).toBe('cancel_quux');
  expect(first(tied, 'cancel', { recent: ['get_zork'] })).toBe('cancel_zork');
  expect(first(office, 'cancel invoice', { route: '/meetings/12', recent: ['get_meeting'] })).toBe('cancel_invoice');
});

test('the working set is the matches, each with its risk and description', () => {
  const riskOf = (name) => (name.startsWith('delete') ? 'CONSEQUENTIAL' : 'READ');
  const result = findCapabilities(office, { query: 'delete invoice' }, { riskOf });
  expect(result.workingSet).toHaveLength(6);
  expect(result.workingSet).toEqual(names(result));
  expect(result.answer.matches[0]).toEqual({
    name: 'delete_invoice',
    risk: 'CONSEQUENTIAL',
    description: 'Acme Office: delete one invoice.',
  });
});

test.each([
  [{}, /^Pass a query/],
  [{ query: ' \n' }, /^Pass a query/],
  [{ query: 'xqzzy' }, /^Nothing matched/],
  [{ domain: 'constructor' }, /no such domain/],
])('%j gets no matches, the domains and a way on', (search, next) => {
  const { answer, workingSet } = find(office, search);
  expect(answer).toMatchObject({ matches: [], next: expect.stringMatching(next) });
  expect(answer.domains).toHaveLength(6);
  expect(workingSet).toEqual(withoutQuery());
});

test('a search without a query gives tools for its route, or else varied tools that read', () => {
  expect(withoutQuery('/app/invoices/7').slice(0, 2)).toEqual(['list_invoice', 'get_invoice']);
  const home = withoutQuery('/');
  expect(home.filter((name) => /^(get|list)_/.test(name))).toHaveLength(6);
  expect(new Set(home.map((name) => name.split('_')[1])).size).toBeGreaterThan(3);
});

test('an empty catalog gives an empty answer', () => {
  expect(find(indexOf([]), { query: 'invoice' })).toMatchObject({
    workingSet: [],
    answer: { matches: [], domains: [] },
  });
});

test('any search gets the same small answer whatever the order of registration', () => {
  const reversed = indexOf(OFFICE.toReversed());
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('invoice', 'cancel', '__proto__', '\ud800'));
  const property = fc.property(text, fc.option(text, { nil: undefined }), text, (query, domain, route) => {
    const result = find(office, { query, domain }, { route });
    expect(find(reversed, { query, domain }, { route })).toEqual(result);
    expect(result.workingSet.length).toBeLessThanOrEqual(6);
    expect(bytes(result)).toBeLessThanOrEqual(3600);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('only the start of a huge definition or query is read', () => {
  const padding = 'lorem '.repeat(40_000);
  const index = indexOf([...OFFICE, tool('huge', `zorblat ${padding} quuxle`, { keywords: [`${padding} quuxle`] })]);
  expect(names(find(index, { query: 'zorblat' }))).toEqual(['huge']);
  expect(names(find(index, { query: 'quuxle' }))).toEqual([]);
  expect(names(find(index, { query: `${'the '.repeat(100_000)} zorblat` }))).toEqual([]);
});
