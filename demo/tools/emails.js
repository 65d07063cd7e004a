import { orderTotal } from '../shop/orders.js';
import { add, ensure, find, today, where } from '../shop/records.js';
import { customer_id, email, optional, order_id, text } from './fields.js';

const letter = { subject: text('Subject line'), body: text('The message') };

/** The demo has no mail server: a sent email is a record in the outbox. */
function send(shop, customer, subject, body) {
  ensure(customer.email, `${customer.id} has no email address.`);
  return add(shop.emails, 'EM', { to: customer.email, subject, body, sent: today() });
}

export const emails = [
  {
    name: 'list_sent_emails',
    description: 'List the emails that the shop has sent.',
    input: { to: optional(email) },
    read: (shop, filter) => ({ emails: where(shop.emails, filter) }),
  },
  {
    name: 'send_customer_email',
    description: 'Send an email to one customer.',
    input: { customer_id, ...letter },
    write: (shop, { customer_id, subject, body }) => send(shop, find(shop.customers, customer_id), subject, body),
  },
  {
    name: 'send_receipt',
    description: 'Email the customer a receipt for an order.',
    input: { order_id },
    write(shop, { order_id }) {
      const order = find(shop.orders, order_id);
      const body = `Thank you. You paid $${orderTotal(order).toFixed(2)}.`;
      return send(shop, shop.customers[order.customer_id], `Your receipt for ${order_id}`, body);
    },
  },
  {
    name: 'send_newsletter',
    description: 'Email every active customer at once.',
    input: letter,
    write: (shop, { subject, body }) => ({
      sent: where(shop.customers, { status: 'active' }).map((customer) => send(shop, customer, subject, body).id),
    }),
  },
];
