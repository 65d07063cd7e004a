import { changeStock, goodsTotal, refund } from '../shop/orders.js';
import { add, ensure, find, sum, where } from '../shop/records.js';
import { choice, count, optional, order_id, return_id, sku, text } from './fields.js';

function advance(shop, id, from, to) {
  const record = find(shop.returns, id);
  const details = { code: `${record.status}_not_${from}`, id };
  ensure(record.status === from, `${id} is ${record.status}, and must be ${from} first.`, details);
  return Object.assign(record, { status: to });
}

export const returns = [
  {
    name: 'list_returns',
    description: 'List returns, by order or status.',
    input: {
      order_id: optional(order_id),
      status: optional(choice('Return status', ['requested', 'accepted', 'declined', 'received', 'refunded'])),
    },
    read: (shop, filter) => ({ returns: where(shop.returns, filter) }),
  },
  {
    name: 'get_return',
    description: 'Get the item, reason and status of a return.',
    input: { return_id },
    read: (shop, input) => find(shop.returns, input.return_id),
  },
  {
    name: 'open_return',
    description: 'Record that a customer wants to return an item of a delivered order.',
    input: { order_id, sku, quantity: count('How many'), reason: text('What the customer said') },
    write(shop, input) {
      const { order_id, sku, quantity } = input;
      const order = find(shop.orders, order_id);
      ensure(order.status === 'delivered', `${order_id} has not been delivered.`);
      const earlier = where(shop.returns, { order_id, sku }).filter(({ status }) => status !== 'declined');
      const left = sum(where(order.items, { sku }), (item) => item.quantity) - sum(earlier, (item) => item.quantity);
      ensure(quantity <= left, `${order_id} has ${left} of ${sku} left to return.`);
      return add(shop.returns, 'RET', { ...input, status: 'requested' });
    },
  },
  {
    name: 'accept_return',
    description: 'Accept a return request, so that the customer can post the item back.',
    input: { return_id },
    write: (shop, input) => advance(shop, input.return_id, 'requested', 'accepted'),
  },
  {
    name: 'decline_return',
    description: 'Decline a return request. The decision is final.',
    input: { return_id },
    write: (shop, input) => advance(shop, input.return_id, 'requested', 'declined'),
  },
  {
    name: 'receive_return',
    description: 'Mark a returned item as arrived and put it back in stock.',
    input: { return_id },
    write(shop, input) {
      const record = advance(shop, input.return_id, 'accepted', 'received');
      changeStock(shop, record.sku, record.quantity);
      return record;
    },
  },
  {
    name: 'refund_return',
    description: 'Pay the customer back for a returned item that has arrived.',
    input: { return_id },
    write(shop, input) {
      const { id, order_id, sku, quantity } = advance(shop, input.return_id, 'received', 'refunded');
      const order = shop.orders[order_id];
      const [item] = where(order.items, { sku });
      return refund(shop, order, goodsTotal({ ...order, items: [{ ...item, quantity }] }), `Return ${id}`);
    },
  },
];
