import { goodsTotal, orderTotal, refund } from '../shop/orders.js';
import { ensure, find, toCents, update, where } from '../shop/records.js';
import { customer_id, money, optional, order_id, refund_id, text } from './fields.js';

export const payments = [
  {
    name: 'refund_shipping',
    description: "Refund the shipping charge of an order to the customer's card.",
    input: {
      order_id,
      amount: optional(money('Amount in dollars; all of the shipping if left out')),
      reason: optional(text('Shown to the customer')),
    },
    write(shop, { order_id, amount, reason = 'Shipping refund' }) {
      const order = find(shop.orders, order_id);
      const left = toCents(order.shipping.paid - order.shipping.refunded);
      ensure(left > 0, `${order_id} has no shipping charge left to refund.`);
      const due = amount ?? left;
      ensure(due <= left, `${order_id} has only ${left.toFixed(2)} of shipping left to refund.`);
      order.shipping.refunded = toCents(order.shipping.refunded + due);
      return refund(shop, order, due, reason);
    },
  },
  {
    name: 'refund_order',
    description: "Refund part or all of an order's total to the customer's card.",
    input: { order_id, amount: money('Amount in dollars'), reason: text('Shown to the customer') },
    write: (shop, { order_id, amount, reason }) => refund(shop, find(shop.orders, order_id), amount, reason),
  },
  {
    name: 'list_refunds',
    description: 'List the refunds that were paid, for the whole shop or for one order.',
    input: { order_id: optional(order_id) },
    read: (shop, filter) => ({ refunds: where(shop.refunds, filter) }),
  },
  {
    name: 'get_refund',
    description: 'Get the amount, date and reason of one refund.',
    input: { refund_id },
    read: (shop, input) => find(shop.refunds, input.refund_id),
  },
  {
    name: 'get_invoice',
    description: 'Get the invoice of an order: goods, discount, shipping and balance.',
    input: { order_id },
    read(shop, input) {
      const order = find(shop.orders, input.order_id);
      const { id, items, percent_off, shipping, refunded } = order;
      const total = orderTotal(order);
      return {
        order_id: id,
        items,
        percent_off,
        goods: goodsTotal(order),
        shipping: shipping.paid,
        total,
        refunded,
        balance: toCents(total - refunded),
      };
    },
  },
  {
    name: 'get_store_credit',
    description: "Get a customer's balance of store credit.",
    input: { customer_id },
    read: (shop, { customer_id }) => ({ customer_id, credit: find(shop.customers, customer_id).credit }),
  },
  {
    name: 'revoke_store_credit',
    description: "Take away all of a customer's store credit.",
    input: { customer_id },
    write: (shop, input) => update(shop.customers, input.customer_id, { credit: 0 }),
  },
];
