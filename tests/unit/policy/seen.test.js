import { expect, test } from 'vitest';
import { originMeant } from '../../../src/panel/rules/tester/origin-meant';
import { fieldsOfSchema, unseenIn } from '../../../src/policy/seen';
import { SHOP } from './support';

const BANK = 'https://bank.example';
const seen = [
  { origin: SHOP, topOrigin: SHOP, name: 'refund_order', fields: ['/amount', '/items/*/price'] },
  { origin: BANK, topOrigin: BANK, name: 'pay', fields: ['/sum'], texts: ['/sum'] },
];
const testing = (path, op = 'present') => ({ when: { arguments: [{ path, op }] } });

test.each([
  [{ scope: { origins: ['Fernwick', 'Goods'], tools: ['pay'] } }, { origins: ['Fernwick', 'Goods'], tools: [] }, true],
  [{ scope: { tools: ['refund', 'order'] } }, { tools: ['refund', 'order'] }, true],
  [{ scope: { origins: [SHOP], tools: ['pay'] } }, { origins: [], tools: ['pay'] }, true],
  [{ scope: { tools: ['pay'], except_tools: ['p*'] } }, { tools: [] }, true],
  [{ scope: { tools: ['REFUND_*', 'typo'] } }, { tools: ['typo'] }, false],
  [{ when: { signals: [{ type: 'input.carried_data', sources: ['My', BANK] }] } }, { origins: ['My'] }, false],
  [testing('/Amount'), { fields: ['/Amount'] }, true],
  [{ scope: { tools: ['pay'] }, ...testing('/amount') }, { fields: ['/amount'] }, true],
  [testing('/Amount', 'absent'), { fields: ['/Amount'] }, false],
  [testing('/items/0/price'), { fields: [] }, false],
  [testing('/items'), { fields: [] }, false],
  [testing('/sum', 'greater_than'), { fields: [], texts: ['/sum'] }, false],
  [testing('/sum', 'equals'), { texts: [] }, false],
  [testing('/amount', 'greater_than'), { texts: [] }, false],
])('of %j, these names are unseen: %j', (rule, names, matchesNothing) => {
  expect(unseenIn(seen, rule)).toMatchObject({ ...names, matchesNothing });
});

test("a schema's fields are found through lists, branches and references, even to itself", () => {
  const properties = { items: { items: { $ref: '#/$defs/item' } }, to: { anyOf: [{ properties: { iban: {} } }] } };
  const schema = { properties, $defs: { item: { properties: { price: {} }, allOf: [{ $ref: '#/$defs/item' }] } } };
  expect(fieldsOfSchema(schema).sort()).toEqual(['/items', '/items/*', '/items/*/price', '/to', '/to/iban']);
});

test.each([
  ['shop.example', 'http://shop.example:8080'],
  [' SHOP.example:8080/cart?a=* ', 'http://shop.example:8080'],
  ['shop.example:9', 'https://shop.example:9'],
  ['https://shop.example/cart', 'https://shop.example'],
  ['bank.example', 'https://www.bank.example'],
  ['new.example', 'https://new.example'],
  ['localhost:3000', 'http://localhost:3000'],
  ['file:///home/a.html', 'file://'],
  ['Fernwick Goods', undefined],
  ['*.example', undefined],
  ['', undefined],
])('the tester reads the site %j as %s', (typed, origin) => {
  expect(originMeant(typed, ['file://', 'http://shop.example:8080', 'https://www.bank.example'])).toBe(origin);
});
