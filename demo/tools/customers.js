import { add, all, ensure, find, search, update, where } from '../shop/records.js';
import { customer_id, email, optional, text } from './fields.js';

export const customers = [
  {
    name: 'search_customers',
    description: 'Search for customers by name or email address.',
    input: { query: text('Part of a name or email address') },
    read: (shop, { query }) => ({
      customers: search(shop.customers, query, ['name', 'email']).map(({ id, name, email }) => ({ id, name, email })),
    }),
  },
  {
    name: 'list_customers',
    description: 'List all customers, or those with one tag.',
    input: { tag: optional(text('Only customers with this tag')) },
    read: (shop, { tag }) => ({ customers: all(shop.customers).filter(({ tags }) => !tag || tags.includes(tag)) }),
  },
  {
    name: 'get_customer',
    description: "Get a customer's contact details, tags, notes and store credit.",
    input: { customer_id },
    read: (shop, input) => find(shop.customers, input.customer_id),
  },
  {
    name: 'create_customer',
    description: 'Add a new customer to the address book.',
    input: { name: text('Full name'), email, address: text('Postal address') },
    write(shop, input) {
      ensure(where(shop.customers, { email: input.email }).length === 0, `${input.email} is already a customer.`);
      return add(shop.customers, 'CUS', { ...input, tags: [], credit: 0, status: 'active', notes: [] });
    },
  },
  {
    name: 'update_customer',
    description: "Change a customer's name, email address or postal address.",
    input: {
      customer_id,
      name: optional(text('Full name')),
      email: optional(email),
      address: optional(text('Postal address')),
    },
    write: (shop, { customer_id, ...fields }) => update(shop.customers, customer_id, fields),
  },
  {
    name: 'tag_customer',
    description: 'Add a tag to a customer, such as "trade" or "regular".',
    input: { customer_id, tag: text('The tag') },
    write(shop, { customer_id, tag }) {
      const { tags } = find(shop.customers, customer_id);
      return update(shop.customers, customer_id, { tags: [...new Set([...tags, tag])] });
    },
  },
  {
    name: 'untag_customer',
    description: 'Take a tag off a customer.',
    input: { customer_id, tag: text('The tag') },
    write(shop, { customer_id, tag }) {
      const { tags } = find(shop.customers, customer_id);
      return update(shop.customers, customer_id, { tags: tags.filter((other) => other !== tag) });
    },
  },
  {
    name: 'add_customer_note',
    description: 'Add an internal note to a customer. Only staff see it.',
    input: { customer_id, note: text('The note') },
    write(shop, { customer_id, note }) {
      const customer = find(shop.customers, customer_id);
      customer.notes.push(note);
      return customer;
    },
  },
  {
    name: 'block_customer',
    description: 'Block a customer, so that they can place no more orders.',
    input: { customer_id },
    write: (shop, input) => update(shop.customers, input.customer_id, { status: 'blocked' }),
  },
  {
    name: 'unblock_customer',
    description: 'Let a blocked customer order again.',
    input: { customer_id },
    write: (shop, input) => update(shop.customers, input.customer_id, { status: 'active' }),
  },
  {
    name: 'delete_customer',
    description: "Erase a customer's personal details for good. Their orders stay, without a name.",
    input: { customer_id },
    write(shop, { customer_id }) {
      for (const order of where(shop.orders, { customer_id })) order.shipping.address = '';
      const erased = { name: 'Erased customer', email: '', address: '', tags: [], notes: [], status: 'erased' };
      return update(shop.customers, customer_id, erased);
    },
  },
];
