import { orderTotal } from '../shop/orders.js';
import { day, dollars, person, pill, twoLines } from './cells.js';

const customer = ({ customer_id }, shop) => person(shop.customers[customer_id]);
const goods = ({ sku, quantity }, shop) => `${quantity} × ${shop.products[sku].name}`;
const status = (record) => pill(record.status);
const withRefund = (paid, refunded) => twoLines(paid, refunded > 0 && `${dollars(refunded)} refunded`);

/** For each collection of the shop: its title, and its columns after the id. Settings have no table. */
export const VIEWS = {
  orders: {
    title: 'Orders',
    newestFirst: true,
    columns: {
      Customer: customer,
      Placed: ({ placed }) => day(placed),
      Status: status,
      Shipping: ({ shipping }) => withRefund(shipping.paid ? dollars(shipping.paid) : 'Free', shipping.refunded),
      Total: (order) => withRefund(dollars(orderTotal(order)), order.refunded),
    },
  },
  customers: {
    title: 'Customers',
    columns: {
      Customer: (record) => person(record, record.email),
      Tags: ({ tags }) => tags.map(pill),
      Status: status,
      Credit: ({ credit }) => dollars(credit),
    },
  },
  products: {
    title: 'Products',
    columns: {
      Product: ({ name, category }) => twoLines(name, category),
      Status: status,
      Stock: ({ stock, reorder_at }) => [`${stock} `, stock <= reorder_at && pill('low')],
      Price: ({ price }) => dollars(price),
    },
  },
  purchases: {
    title: 'Purchases',
    newestFirst: true,
    columns: { Goods: goods, Supplier: ({ supplier }) => supplier, Status: status },
  },
  shipments: {
    title: 'Shipments',
    newestFirst: true,
    columns: {
      Order: ({ order_id }) => order_id,
      Carrier: ({ carrier, tracking }) => twoLines(carrier, tracking),
      Sent: ({ sent }) => day(sent),
      Status: status,
    },
  },
  returns: {
    title: 'Returns',
    newestFirst: true,
    columns: { Order: ({ order_id }) => order_id, Goods: goods, Reason: ({ reason }) => reason, Status: status },
  },
  refunds: {
    title: 'Refunds',
    newestFirst: true,
    columns: {
      Order: ({ order_id }) => order_id,
      Reason: ({ reason }) => reason,
      Date: ({ date }) => day(date),
      Amount: ({ amount }) => dollars(amount),
    },
  },
  discounts: {
    title: 'Discounts',
    columns: { Worth: ({ percent_off }) => `${percent_off}% off`, Uses: ({ uses }) => uses, Status: status },
  },
  tickets: {
    title: 'Tickets',
    newestFirst: true,
    columns: {
      Customer: customer,
      Subject: ({ subject, team }) => twoLines(subject, team),
      Priority: ({ priority }) => pill(priority),
      Status: status,
    },
  },
  emails: {
    title: 'Outbox',
    newestFirst: true,
    columns: { To: ({ to }) => to, Subject: ({ subject }) => subject, Sent: ({ sent }) => day(sent) },
  },
  settings: { title: 'Settings' },
};
