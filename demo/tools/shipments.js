import { findOpenOrder } from '../shop/orders.js';
import { add, ensure, find, today, update, where } from '../shop/records.js';
import { choice, optional, order_id, shipment_id, text } from './fields.js';

/** Ends a parcel's journey, and gives its order the status that follows. */
function endTransit(shop, id, status, orderStatus) {
  const shipment = find(shop.shipments, id);
  ensure(shipment.status === 'in_transit', `${id} is not in transit.`);
  update(shop.orders, shipment.order_id, { status: orderStatus });
  return Object.assign(shipment, { status });
}

export const shipments = [
  {
    name: 'list_shipments',
    description: 'List parcels, by order or status.',
    input: {
      order_id: optional(order_id),
      status: optional(choice('Parcel status', ['in_transit', 'delivered', 'lost', 'recalled'])),
    },
    read: (shop, filter) => ({ shipments: where(shop.shipments, filter) }),
  },
  {
    name: 'track_shipment',
    description: "Get a parcel's carrier, tracking number and whereabouts.",
    input: { shipment_id },
    read: (shop, input) => find(shop.shipments, input.shipment_id),
  },
  {
    name: 'get_shipping_rates',
    description: 'Get the price of each shipping method and the threshold for free shipping.',
    input: {},
    read: ({ settings }) => ({ ...settings.rates, free_shipping_from: settings.free_shipping_from }),
  },
  {
    name: 'ship_order',
    description: 'Buy a label and hand an order to the carrier.',
    input: { order_id, carrier: choice('Carrier', ['Kestrel Post', 'Tern Couriers']) },
    write(shop, { order_id, carrier }) {
      const order = findOpenOrder(shop, order_id);
      ensure(order.status !== 'on_hold', `${order_id} is on hold.`, { code: 'on_hold', id: order_id });
      order.status = 'shipped';
      const tracking = `TRK${order_id.slice(4)}`;
      return add(shop.shipments, 'SHP', { order_id, carrier, tracking, sent: today(), status: 'in_transit' });
    },
  },
  {
    name: 'update_tracking_number',
    description: 'Correct the tracking number of a parcel.',
    input: { shipment_id, tracking: text('The tracking number') },
    write: (shop, { shipment_id, tracking }) => update(shop.shipments, shipment_id, { tracking }),
  },
  {
    name: 'mark_shipment_delivered',
    description: 'Mark a parcel and its order as delivered.',
    input: { shipment_id },
    write: (shop, input) => endTransit(shop, input.shipment_id, 'delivered', 'delivered'),
  },
  {
    name: 'mark_shipment_lost',
    description: 'Mark a parcel as lost and put its order back in the packing queue.',
    input: { shipment_id },
    write: (shop, input) => endTransit(shop, input.shipment_id, 'lost', 'unshipped'),
  },
  {
    name: 'recall_shipment',
    description: 'Have the carrier stop a parcel and bring it back. Its order goes on hold.',
    input: { shipment_id },
    write: (shop, input) => endTransit(shop, input.shipment_id, 'recalled', 'on_hold'),
  },
];
