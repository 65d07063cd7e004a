import { changeStock, findOpenOrder, orderTotal, placeOrder, refund, summarise, takeItem } from '../shop/orders.js';
import { daysAgo, find, toCents, where } from '../shop/records.js';
import { choice, count, customer_id, method, optional, order_id, sku, text } from './fields.js';

export const orders = [
  {
    name: 'list_orders',
    description: 'List orders, newest first. Filter by customer, by status or both.',
    input: {
      customer_id: optional(customer_id),
      status: optional(choice('Order status', ['unshipped', 'on_hold', 'shipped', 'delivered', 'cancelled'])),
    },
    read: (shop, filter) => ({
      orders: where(shop.orders, filter)
        .reverse()
        .map((order) => summarise(shop, order)),
    }),
  },
  {
    name: 'get_order',
    description: 'Get one order in full: its items, total, and what was paid and refunded for shipping.',
    input: { order_id },
    read(shop, input) {
      const order = find(shop.orders, input.order_id);
      return { ...summarise(shop, order), ...order };
    },
  },
  {
    name: 'list_late_orders',
    description: 'List the orders that are still waiting to ship after some days.',
    input: { days: count('Days since the order was placed') },
    read(shop, { days }) {
      const late = where(shop.orders, { status: 'unshipped' }).filter(({ placed }) => placed <= daysAgo(days));
      return { orders: late.map((order) => summarise(shop, order)) };
    },
  },
  {
    name: 'create_order',
    description: 'Place an order for a customer and charge their saved card.',
    input: { customer_id, sku, quantity: count('How many'), method },
    write: (shop, input) => placeOrder(shop, input.customer_id, [input], input.method),
  },
  {
    name: 'repeat_order',
    description: 'Place a new order with the same items as an earlier one, and charge the saved card.',
    input: { order_id },
    write(shop, input) {
      const { customer_id, items, shipping } = find(shop.orders, input.order_id);
      return placeOrder(shop, customer_id, items, shipping.method);
    },
  },
  {
    name: 'add_order_item',
    description: 'Add a product to an order that has not shipped, and charge the difference.',
    input: { order_id, sku, quantity: count('How many') },
    write(shop, input) {
      const order = findOpenOrder(shop, input.order_id);
      order.items.push(takeItem(shop, input.sku, input.quantity));
      return order;
    },
  },
  {
    name: 'update_order_address',
    description: 'Change the delivery address of an order that has not shipped.',
    input: { order_id, address: text('The new postal address') },
    write(shop, { order_id, address }) {
      const order = findOpenOrder(shop, order_id);
      order.shipping.address = address;
      return order;
    },
  },
  {
    name: 'add_order_note',
    description: 'Add an internal note to an order. Only staff see it.',
    input: { order_id, note: text('The note') },
    write(shop, { order_id, note }) {
      const order = find(shop.orders, order_id);
      order.notes.push(note);
      return order;
    },
  },
  {
    name: 'hold_order',
    description: 'Put an order on hold, so that the warehouse leaves it for now.',
    input: { order_id },
    write: (shop, input) => Object.assign(findOpenOrder(shop, input.order_id), { status: 'on_hold' }),
  },
  {
    name: 'resume_order',
    description: 'Take an order off hold and put it back in the packing queue.',
    input: { order_id },
    write: (shop, input) => Object.assign(findOpenOrder(shop, input.order_id), { status: 'unshipped' }),
  },
  {
    name: 'cancel_order',
    description: 'Cancel an order that has not shipped, restock its items and refund the customer.',
    input: { order_id, reason: optional(text('Why it is cancelled')) },
    write(shop, { order_id, reason = 'Cancelled' }) {
      const order = findOpenOrder(shop, order_id);
      for (const item of order.items) changeStock(shop, item.sku, item.quantity);
      const left = toCents(orderTotal(order) - order.refunded);
      if (left > 0) refund(shop, order, left, reason);
      return Object.assign(order, { status: 'cancelled' });
    },
  },
];
