import { changeStock } from '../shop/orders.js';
import { add, all, ensure, find, sum, update, where } from '../shop/records.js';
import { choice, count, optional, purchase_id, sku, text } from './fields.js';

function findSentPurchase(shop, id) {
  const purchase = find(shop.purchases, id);
  ensure(purchase.status === 'sent', `${id} is already ${purchase.status}.`);
  return purchase;
}

export const stock = [
  {
    name: 'get_stock_level',
    description: 'Get how many of a product are on the shelf and how many are on their way.',
    input: { sku },
    read: (shop, { sku }) => ({
      sku,
      in_stock: find(shop.products, sku).stock,
      incoming: sum(where(shop.purchases, { sku, status: 'sent' }), ({ quantity }) => quantity),
    }),
  },
  {
    name: 'list_low_stock',
    description: 'List the products that are at or below their reorder point.',
    input: {},
    read: (shop) => ({ products: all(shop.products).filter(({ stock, reorder_at }) => stock <= reorder_at) }),
  },
  {
    name: 'record_stock_count',
    description: 'Record how many of a product were counted on the shelf.',
    input: { sku, quantity: count('The number counted', 0) },
    write: (shop, { sku, quantity }) => update(shop.products, sku, { stock: quantity }),
  },
  {
    name: 'write_off_stock',
    description: 'Write off damaged or missing units of a product as a loss.',
    input: { sku, quantity: count('How many') },
    write: (shop, { sku, quantity }) => changeStock(shop, sku, -quantity),
  },
  {
    name: 'set_reorder_point',
    description: 'Set the stock level at which a product counts as low.',
    input: { sku, quantity: count('The level', 0) },
    write: (shop, { sku, quantity }) => update(shop.products, sku, { reorder_at: quantity }),
  },
  {
    name: 'list_purchase_orders',
    description: 'List the purchase orders placed with suppliers.',
    input: { status: optional(choice('Purchase order status', ['sent', 'received', 'cancelled'])) },
    read: (shop, filter) => ({ purchase_orders: where(shop.purchases, filter) }),
  },
  {
    name: 'place_purchase_order',
    description: 'Buy more of a product from a supplier.',
    input: { sku, quantity: count('How many'), supplier: text('Name of the supplier') },
    write(shop, input) {
      find(shop.products, input.sku);
      return add(shop.purchases, 'PO', { ...input, status: 'sent' });
    },
  },
  {
    name: 'receive_purchase_order',
    description: "Mark a supplier's delivery as arrived and add it to stock.",
    input: { purchase_id },
    write(shop, input) {
      const purchase = findSentPurchase(shop, input.purchase_id);
      changeStock(shop, purchase.sku, purchase.quantity);
      return Object.assign(purchase, { status: 'received' });
    },
  },
  {
    name: 'cancel_purchase_order',
    description: 'Cancel a purchase order that the supplier has not delivered.',
    input: { purchase_id },
    write: (shop, input) => Object.assign(findSentPurchase(shop, input.purchase_id), { status: 'cancelled' }),
  },
];
