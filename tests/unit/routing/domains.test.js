import fc from 'fast-check';
import { expect, test } from 'vitest';
import { madeUpCatalog } from '../../bench/search';
import { bytes, find, indexOf, listEverything, names, OFFICE, tool } from './catalogs';

const domainNames = (index) => find(index, {}).answer.domains.map(({ name }) => name);
const inDomain = (tools, domainOf) => tools.map((each, at) => ({ ...each, hooks: { domain: domainOf(at) } }));

function expectAllReached(tools, mostBytes) {
  const listings = listEverything(indexOf(tools));
  expect(listings.flatMap(names).sort()).toEqual(tools.map(({ name }) => name).sort());
  expect(listings.map((listing) => names(listing).length)).toEqual(listings.map(({ count }) => count));
  expect(Math.max(...listings.map(bytes))).toBeLessThanOrEqual(mostBytes);
}

test('derived domains are named for things, not for actions or a prefix that every tool has', () => {
  const prefixed = OFFICE.map((each) => ({ ...each, name: `acme_${each.name}` }));
  expect(domainNames(indexOf(prefixed))).toEqual(['customer', 'invoice', 'meeting', 'photo', 'shipment', 'vehicle']);
});

test("a site's domains are kept, however small, beside derived ones", () => {
  const index = indexOf([...OFFICE, tool('ping', 'Pings.', { domain: 'Health checks' })]);
  expect(domainNames(index)).toEqual(expect.arrayContaining(['Health checks', 'invoice']));
  expect(names(find(index, { domain: 'health-check' }))).toEqual(['ping']);
});

test('a domain and a query rank within the domain', () => {
  const result = find(indexOf(OFFICE), { domain: 'photo', query: 'erase invoice' });
  expect(names(result)[0]).toBe('delete_photo');
  expect(names(result).filter((name) => !name.endsWith('_photo'))).toEqual([]);
});

test('a miss within a domain lists the domain', () => {
  const { answer } = find(indexOf(OFFICE), { domain: 'photo', query: 'xqzzy' });
  expect(answer.matches).toHaveLength(8);
  expect(answer.next).toMatch(/^Nothing in this domain/);
});

test('an unknown domain does not lose the query', () => {
  const result = find(indexOf(OFFICE), { domain: 'nowhere', query: 'delete photo' });
  expect(names(result)[0]).toBe('delete_photo');
  expect(result.answer.next).toMatch(/no such domain/);
});

test("a large domain is listed in parts, and the site's name for it searches them all", () => {
  const tools = inDomain(madeUpCatalog(200), () => 'everything');
  const index = indexOf(tools);
  expect(domainNames(index).slice(0, 2)).toEqual(['everything-1', 'everything-2']);
  expect(find(index, { domain: 'everything' }).answer.next).toMatch(/numbered parts/);
  const last = names(listEverything(index).at(-1))[0];
  expect(names(find(index, { domain: 'everything', query: last }))[0]).toBe(last);
});

test.each([
  ['no domains', () => undefined],
  ['one domain', () => 'all'],
  ['a domain for each tool', (at) => `department number ${at}`],
  ['domains named like parts of another', (at) => (at < 300 ? 'a' : `a-${at % 9}`)],
  ['long domains that start alike', (at) => `${'部門'.repeat(12)}${at % 30}`],
  ['awkward domains', (at) => ['__proto__', 'other', '"\\\u0007', ' ', '\ud800', '!!!'][at % 6]],
])('with %s, each of 408 tools is reached in two calls with room to spare in 4 kB', (_case, domainOf) => {
  expectAllReached(inDomain(madeUpCatalog(408), domainOf), 3600);
});

test('whatever the sizes of its domains, a catalog of 408 tools is listed within the budget', () => {
  const shape = fc.record({
    domains: fc.integer({ min: 1, max: 120 }),
    skew: fc.integer({ min: 1, max: 4 }),
    padding: fc.nat(24),
  });
  const property = fc.property(shape, ({ domains, skew, padding }) => {
    const tools = madeUpCatalog(408).map((each) => ({ ...each, name: each.name + '_'.repeat(padding) }));
    expectAllReached(
      inDomain(tools, (at) => `business area ${Math.floor((at / 408) ** skew * domains)}`),
      3600,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test('at 5,000 tools each is still reached in two calls, with larger answers', () => {
  expectAllReached(madeUpCatalog(5000), 10_000);
});
