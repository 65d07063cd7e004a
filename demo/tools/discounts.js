import { findOpenOrder, orderTotal } from '../shop/orders.js';
import { ensure, find, remove, update, where } from '../shop/records.js';
import { choice, code, count, optional, order_id } from './fields.js';

const percent_off = { ...count('Percentage taken off the goods'), maximum: 100 };

export const discounts = [
  {
    name: 'list_discounts',
    description: 'List the discount codes and how often each was used.',
    input: { status: optional(choice('Discount status', ['active', 'paused'])) },
    read: (shop, filter) => ({ discounts: where(shop.discounts, filter) }),
  },
  {
    name: 'get_discount',
    description: 'Look up what a discount code is worth and whether it works.',
    input: { code },
    read: (shop, input) => find(shop.discounts, input.code),
  },
  {
    name: 'create_discount',
    description: 'Create a discount code that shoppers can use at once.',
    input: { code, percent_off },
    write(shop, { code, percent_off }) {
      ensure(!Object.hasOwn(shop.discounts, code), `${code} already exists.`);
      shop.discounts[code] = { id: code, percent_off, uses: 0, status: 'active' };
      return shop.discounts[code];
    },
  },
  {
    name: 'update_discount',
    description: 'Change the percentage of a discount code.',
    input: { code, percent_off },
    write: (shop, { code, percent_off }) => update(shop.discounts, code, { percent_off }),
  },
  {
    name: 'pause_discount',
    description: 'Pause a discount code for now.',
    input: { code },
    write: (shop, input) => update(shop.discounts, input.code, { status: 'paused' }),
  },
  {
    name: 'resume_discount',
    description: 'Make a paused discount code work again.',
    input: { code },
    write: (shop, input) => update(shop.discounts, input.code, { status: 'active' }),
  },
  {
    name: 'delete_discount',
    description: 'Delete a discount code for good.',
    input: { code },
    write: (shop, input) => remove(shop.discounts, input.code),
  },
  {
    name: 'apply_discount',
    description: 'Apply a discount code to an order that has not shipped, which lowers what the customer pays.',
    input: { order_id, code },
    write(shop, { order_id, code }) {
      const order = findOpenOrder(shop, order_id);
      const discount = find(shop.discounts, code);
      ensure(discount.status === 'active', `${code} is paused.`, { code: 'paused', id: code });
      ensure(order.percent_off === 0, `${order_id} already has a discount.`);
      discount.uses += 1;
      order.percent_off = discount.percent_off;
      ensure(orderTotal(order) >= order.refunded, `Too much of ${order_id} has been refunded for this discount.`);
      return order;
    },
  },
];
