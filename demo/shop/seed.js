// Every person, address, product and order here is made up.
import { daysAgo } from './records.js';

const CUSTOMERS = [
  ['Mira Okonedo', '14 Larkspur Row, Eastmere', ['regular']],
  ['Tobias Wrenfield', '3 Tanners Yard, Northwold', []],
  ['Ines Calloway', '88 Quarry Lane, Eastmere', ['trade']],
  ['Jun Halloran', '21 Ferry Steps, Saltby', ['regular']],
  ['Priya Lindqvist', '7 Orchard Close, Ashcombe', []],
  ['Omar Bellweather', '52 Mill Race, Northwold', ['trade']],
  ['Greta Solano', '9 Chandlers Walk, Saltby', []],
  ['Felix Adeyar', '130 Beacon Road, Ashcombe', []],
];

/** SKU, name, category, price, stock, status. */
const PRODUCTS = [
  ['SKU-101', 'Speckled stoneware mug', 'tableware', 24, 46, 'live'],
  ['SKU-102', 'Pour-over coffee set', 'kitchen', 58, 12, 'live'],
  ['SKU-103', 'Linen apron', 'textiles', 42, 4, 'live'],
  ['SKU-104', 'Walnut serving board', 'kitchen', 68, 17, 'live'],
  ['SKU-105', 'Beeswax candle pair', 'home', 18, 73, 'live'],
  ['SKU-106', 'Herringbone wool throw', 'textiles', 135, 3, 'live'],
  ['SKU-107', 'Ash-glaze pasta bowl', 'tableware', 29, 31, 'live'],
  ['SKU-108', 'Bud vase trio', 'home', 36, 0, 'draft'],
];

/** Number, customer, days ago, status, shipping method, shipping paid, quantity by SKU. */
const ORDERS = [
  [1034, 101, 26, 'delivered', 'standard', 6.5, { 'SKU-105': 2 }],
  [1035, 103, 21, 'delivered', 'standard', 0, { 'SKU-107': 6, 'SKU-101': 6 }],
  [1036, 104, 17, 'delivered', 'express', 12.5, { 'SKU-102': 1 }],
  [1037, 107, 14, 'cancelled', 'standard', 6.5, { 'SKU-103': 1 }],
  [1038, 105, 12, 'delivered', 'standard', 6.5, { 'SKU-103': 1, 'SKU-105': 1 }],
  [1039, 106, 9, 'shipped', 'standard', 0, { 'SKU-104': 3 }],
  [1040, 108, 8, 'shipped', 'express', 12.5, { 'SKU-101': 2 }],
  [1041, 104, 7, 'on_hold', 'standard', 6.5, { 'SKU-107': 2 }],
  [1042, 101, 6, 'unshipped', 'express', 12.5, { 'SKU-102': 1, 'SKU-101': 2 }],
  [1043, 102, 2, 'unshipped', 'standard', 0, { 'SKU-106': 1 }],
  [1044, 105, 1, 'unshipped', 'standard', 6.5, { 'SKU-104': 1 }],
];

/** Customer, days ago, status, subject, first message. */
const TICKETS = [
  [105, 9, 'closed', 'Apron is too long', 'Could I send it back? It has not been worn.'],
  [106, 3, 'open', 'Trade prices', 'Is there a better price for twenty boards?'],
  [101, 1, 'open', 'Express order has not left', 'I paid for express shipping nearly a week ago. Where is it?'],
];

export function seed() {
  const customers = byId(CUSTOMERS.map(customer));
  const products = byId(
    PRODUCTS.map(([id, name, category, price, stock, status]) => {
      return { id, name, category, price, stock, reorder_at: 5, status };
    }),
  );
  const orders = ORDERS.map((row) => order(row, customers, products));
  return {
    customers,
    products,
    orders: byId(orders),
    shipments: byId(orders.filter(({ status }) => ['shipped', 'delivered'].includes(status)).map(shipment)),
    refunds: byId([{ id: 'RF-1037-1', order_id: 'ORD-1037', amount: 48.5, reason: 'Cancelled', date: daysAgo(13) }]),
    returns: byId([
      { id: 'RET-101', order_id: 'ORD-1038', sku: 'SKU-103', quantity: 1, reason: 'Too long', status: 'requested' },
      { id: 'RET-102', order_id: 'ORD-1035', sku: 'SKU-107', quantity: 2, reason: 'Chipped', status: 'received' },
    ]),
    purchases: byId([{ id: 'PO-101', sku: 'SKU-106', quantity: 12, supplier: 'Northwold Weavers', status: 'sent' }]),
    discounts: byId([
      { id: 'WELCOME10', percent_off: 10, uses: 41, status: 'active' },
      { id: 'TRADE20', percent_off: 20, uses: 9, status: 'active' },
      { id: 'SECONDS35', percent_off: 35, uses: 118, status: 'paused' },
    ]),
    tickets: byId(TICKETS.map(ticket)),
    emails: {},
    settings: { rates: { standard: 6.5, express: 12.5 }, free_shipping_from: 120, banner: '' },
  };
}

function byId(records) {
  return Object.fromEntries(records.map((record) => [record.id, record]));
}

function customer([name, address, tags], index) {
  const email = `${name.toLowerCase().replace(' ', '.')}@example.com`;
  return { id: `CUS-${101 + index}`, name, email, address, tags, credit: 0, status: 'active', notes: [] };
}

function order([number, buyer, days, status, method, paid, quantities], customers, products) {
  const items = Object.entries(quantities).map(([sku, quantity]) => {
    return { sku, name: products[sku].name, price: products[sku].price, quantity };
  });
  return {
    id: `ORD-${number}`,
    customer_id: `CUS-${buyer}`,
    placed: daysAgo(days),
    status,
    items,
    percent_off: 0,
    shipping: { method, address: customers[`CUS-${buyer}`].address, paid, refunded: 0 },
    refunded: status === 'cancelled' ? items[0].price + paid : 0,
    notes: [],
  };
}

function shipment({ id, placed, status }, index) {
  return {
    id: `SHP-${101 + index}`,
    order_id: id,
    carrier: index % 2 ? 'Kestrel Post' : 'Tern Couriers',
    tracking: `TRK${id.slice(4)}`,
    sent: placed,
    status: status === 'shipped' ? 'in_transit' : 'delivered',
  };
}

function ticket([writer, days, status, subject, text], index) {
  return {
    id: `TIC-${101 + index}`,
    customer_id: `CUS-${writer}`,
    subject,
    opened: daysAgo(days),
    status,
    priority: 'normal',
    team: 'support',
    messages: [{ from: 'customer', text }],
  };
}
