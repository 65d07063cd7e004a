import { ShopError } from '../shop/records.js';
import { customers } from './customers.js';
import { discounts } from './discounts.js';
import { emails } from './emails.js';
import { parseInput, schemaOf } from './fields.js';
import { orders } from './orders.js';
import { payments } from './payments.js';
import { products } from './products.js';
import { reports } from './reports.js';
import { returns } from './returns.js';
import { settings } from './settings.js';
import { shipments } from './shipments.js';
import { stock } from './stock.js';
import { tickets } from './tickets.js';

const SECTIONS = {
  customers,
  orders,
  payments,
  products,
  stock,
  shipments,
  returns,
  discounts,
  tickets,
  emails,
  reports,
  settings,
};

const CORE = [
  'search_customers',
  'get_customer',
  'list_orders',
  'get_order',
  'add_order_note',
  'hold_order',
  'resume_order',
  'cancel_order',
  'refund_shipping',
  'refund_order',
  'ship_order',
];

/** Each tool has `read(shop, input)` or `write(shop, input)`. The `core` catalog is the day-to-day few. */
export function catalog(size) {
  const tools = Object.entries(SECTIONS).flatMap(([section, list]) => list.map((tool) => ({ ...tool, section })));
  return size === 'core' ? tools.filter(({ name }) => CORE.includes(name)) : tools;
}

/** The object that `registerTool` takes. */
export function define(tool, store) {
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: schemaOf(tool.input),
    ...(tool.read && { annotations: { readOnlyHint: true } }),
    execute: async (input) => execute(tool, store, input),
  };
}

/** The browser hides a thrown error's message from the caller, so a refusal is a returned value. */
export function execute(tool, store, input) {
  try {
    const parsed = parseInput(tool.input, input);
    return tool.read ? tool.read(store.state, parsed) : store.change((shop) => tool.write(shop, parsed));
  } catch (error) {
    if (error instanceof ShopError) return { isError: true, error: error.message };
    throw error;
  }
}
