import { add, all, ensure, find, remove, search, update, where } from '../shop/records.js';
import { choice, money, optional, sku, text } from './fields.js';

const category = choice('Category', ['tableware', 'kitchen', 'textiles', 'home']);

export const products = [
  {
    name: 'search_products',
    description: 'Search the catalogue by product name, category or SKU.',
    input: { query: text('Words to look for') },
    read: (shop, { query }) => ({ products: search(shop.products, query, ['id', 'name', 'category']) }),
  },
  {
    name: 'list_products',
    description: 'List products, by category or status.',
    input: { category: optional(category), status: optional(choice('Product status', ['live', 'draft'])) },
    read: (shop, filter) => ({ products: where(shop.products, filter) }),
  },
  {
    name: 'get_product',
    description: "Get a product's name, category, price and stock.",
    input: { sku },
    read: (shop, input) => find(shop.products, input.sku),
  },
  {
    name: 'create_product',
    description: 'Create a product as a draft. Shoppers do not see drafts.',
    input: { name: text('Product name'), category, price: money('Price in dollars') },
    write: (shop, input) => add(shop.products, 'SKU', { ...input, stock: 0, reorder_at: 5, status: 'draft' }),
  },
  {
    name: 'rename_product',
    description: 'Change the name of a product.',
    input: { sku, name: text('The new name') },
    write: (shop, { sku, name }) => update(shop.products, sku, { name }),
  },
  {
    name: 'set_product_category',
    description: 'Move a product to another category.',
    input: { sku, category },
    write: (shop, { sku, category }) => update(shop.products, sku, { category }),
  },
  {
    name: 'set_product_price',
    description: 'Set the price that shoppers pay for a product.',
    input: { sku, price: money('Price in dollars') },
    write: (shop, { sku, price }) => update(shop.products, sku, { price }),
  },
  {
    name: 'publish_product',
    description: 'Publish a draft product on the storefront.',
    input: { sku },
    write: (shop, input) => update(shop.products, input.sku, { status: 'live' }),
  },
  {
    name: 'unpublish_product',
    description: 'Take a product off the storefront and keep it as a draft.',
    input: { sku },
    write: (shop, input) => update(shop.products, input.sku, { status: 'draft' }),
  },
  {
    name: 'delete_product',
    description: 'Delete a product that was never ordered. This cannot be undone.',
    input: { sku },
    write(shop, { sku }) {
      const lines = [...all(shop.orders).flatMap(({ items }) => items), ...all(shop.purchases)];
      ensure(!lines.some((line) => line.sku === sku), `${sku} has been ordered, so it can only be unpublished.`);
      return remove(shop.products, sku);
    },
  },
];
