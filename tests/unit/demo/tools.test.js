import { expect, test } from 'vitest';
import { seed } from '../../../demo/shop/seed.js';
import { createStore } from '../../../demo/shop/store.js';
import { hooks } from '../../../demo/staged.js';
import { catalog, define, execute } from '../../../demo/tools/catalog.js';

const tools = catalog();
const writers = tools.filter((tool) => tool.write).map(({ name }) => name);
const named = (name) => tools.find((tool) => tool.name === name);
const call = (store, name, input) => execute(named(name), store, input);

/** Where the schema's own examples do not do: other input, or a call that has to come first. */
const SET_UP = {
  untag_customer: { input: { tag: 'regular' } },
  unblock_customer: { first: 'block_customer' },
  resume_order: { first: 'hold_order' },
  revoke_store_credit: { prepare: (shop) => Object.assign(shop.customers['CUS-101'], { credit: 5 }) },
  set_product_category: { input: { category: 'home' } },
  publish_product: { input: { sku: 'SKU-108' } },
  delete_product: { input: { sku: 'SKU-108' } },
  open_return: { input: { order_id: 'ORD-1035' } },
  receive_return: { first: 'accept_return' },
  refund_return: { input: { return_id: 'RET-102' } },
  create_discount: { input: { code: 'SPRING5' } },
  resume_discount: { first: 'pause_discount' },
  assign_ticket: { input: { team: 'accounts' } },
  reopen_ticket: { first: 'close_ticket' },
  update_customer: { input: { name: 'Mira Vale' } },
};

function exampleInput(name) {
  const { properties, required } = define(named(name)).inputSchema;
  const example = (field) => field.examples?.[0] ?? field.enum?.[0] ?? (field.type === 'string' ? 'text' : 1);
  return { ...Object.fromEntries(required.map((key) => [key, example(properties[key])])), ...SET_UP[name]?.input };
}

function storeFor(name) {
  const store = createStore(seed());
  const { first, prepare } = SET_UP[name] ?? {};
  if (first) call(store, first, exampleInput(first));
  if (prepare) store.change(prepare);
  return store;
}

test('the whole catalog has at least 75 tools, and the core one too few to be routed', () => {
  expect(new Set(tools.map(({ name }) => name)).size).toBe(tools.length);
  expect(tools.length).toBeGreaterThanOrEqual(75);
  expect(catalog('core')).toHaveLength(11);
});

test.each(tools.map(({ name }) => name))('%s works, and changes the shop unless it says read-only', (name) => {
  const store = storeFor(name);
  const before = structuredClone(store.state);
  expect(call(store, name, exampleInput(name))).not.toHaveProperty('error');
  if (define(named(name)).annotations?.readOnlyHint) expect(store.state).toEqual(before);
  else expect(store.state).not.toEqual(before);
});

test.each(writers)('staging %s changes nothing, committing equals a plain call, and undoing restores', (name) => {
  const [plain, store] = [storeFor(name), storeFor(name)];
  const before = structuredClone(store.state);
  const staged = hooks(named(name), store).stage(exampleInput(name));
  expect(store.state).toEqual(before);
  expect(staged.commit()).toEqual(call(plain, name, exampleInput(name)));
  expect(store.state).toEqual(plain.state);
  staged.undo();
  expect(store.state).toEqual(before);
});

test.each([
  [{}, 'order_id is missing'],
  [{ order_id: '__proto__' }, 'There is no record'],
  [{ order_id: 'ORD-1042', amount: '5' }, 'amount must be a number'],
  [{ order_id: 'ORD-1042', amount: 0 }, 'left to refund'],
  [{ order_id: 'ORD-1042', amount: 13 }, 'only 12.50'],
  [{ order_id: 'ORD-1043' }, 'no shipping charge'],
  [{ order_id: 'ORD-1037' }, '0.00 left'],
])('a refund of %j is refused and changes nothing', (input, reason) => {
  const store = createStore(seed());
  expect(call(store, 'refund_shipping', input)).toEqual({ isError: true, error: expect.stringContaining(reason) });
  expect(store.state).toEqual(seed());
});

test('a staged change commits once, not after a discard, and not over a change to the same value', () => {
  const store = createStore(seed());
  const stage = () => hooks(named('refund_shipping'), store).stage({ order_id: 'ORD-1042' });
  const [discarded, first, second] = [stage(), stage(), stage()];
  expect(first.changes).toContainEqual({ field: 'orders.ORD-1042.shipping.refunded', before: 0, after: 12.5 });
  discarded.discard();
  expect(discarded.commit).toThrow('discarded');
  call(store, 'hold_order', { order_id: 'ORD-1044' });
  first.commit();
  expect(first.commit).toThrow('committed');
  expect(second.commit).toThrow('changed in the meantime');
  expect(store.state.orders['ORD-1044'].status).toBe('on_hold');
});

test('an unavailable tool names the repair that makes it available', () => {
  const store = createStore(seed());
  const available = () =>
    hooks(named('ship_order'), store).available({ order_id: 'ORD-1041', carrier: 'Kestrel Post' });
  const { reason, repair } = available();
  expect(reason).toBe('ORD-1041 is on hold.');
  call(store, repair.name, repair.input);
  expect(available()).toBe(true);
});
