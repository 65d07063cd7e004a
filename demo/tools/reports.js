import { orderTotal } from '../shop/orders.js';
import { all, daysAgo, sum, toCents, where } from '../shop/records.js';
import { count, optional } from './fields.js';

const days = optional(count('How many days back to look; 30 if left out'));

function sales(shop, days = 30) {
  return all(shop.orders).filter(({ status, placed }) => status !== 'cancelled' && placed >= daysAgo(days));
}

/** Totals for each key, largest first. */
function ranking(items, keyOf, amountOf) {
  const totalOf = (name) => sum(items, (item) => (keyOf(item) === name ? amountOf(item) : 0));
  return [...new Set(items.map(keyOf))]
    .map((name) => ({ name, total: totalOf(name) }))
    .sort((a, b) => b.total - a.total);
}

export const reports = [
  {
    name: 'get_sales_summary',
    description: 'Get revenue, the number of orders and the average order value.',
    input: { days },
    read(shop, input) {
      const orders = sales(shop, input.days);
      const revenue = sum(orders, orderTotal);
      return { orders: orders.length, revenue, average: toCents(revenue / (orders.length || 1)) };
    },
  },
  {
    name: 'get_sales_by_day',
    description: 'Get revenue for each day that had a sale, best day first.',
    input: { days },
    read: (shop, input) => ({ days: ranking(sales(shop, input.days), ({ placed }) => placed, orderTotal) }),
  },
  {
    name: 'get_best_sellers',
    description: 'Rank products by units sold.',
    input: { days },
    read(shop, input) {
      const items = sales(shop, input.days).flatMap((order) => order.items);
      return {
        products: ranking(
          items,
          ({ name }) => name,
          ({ quantity }) => quantity,
        ),
      };
    },
  },
  {
    name: 'get_top_customers',
    description: 'Rank customers by how much they spent.',
    input: { days },
    read(shop, input) {
      const nameOf = (order) => shop.customers[order.customer_id].name;
      return { customers: ranking(sales(shop, input.days), nameOf, orderTotal) };
    },
  },
  {
    name: 'get_refund_report',
    description: 'Get the total that was refunded, broken down by reason.',
    input: {},
    read(shop) {
      const amountOf = ({ amount }) => amount;
      return {
        total: sum(all(shop.refunds), amountOf),
        reasons: ranking(all(shop.refunds), ({ reason }) => reason, amountOf),
      };
    },
  },
  {
    name: 'get_stock_value',
    description: 'Get the retail value of the stock on the shelves, by category.',
    input: {},
    read: (shop) => ({
      categories: ranking(
        all(shop.products),
        ({ category }) => category,
        ({ price, stock }) => price * stock,
      ),
    }),
  },
  {
    name: 'get_support_backlog',
    description: 'Count the open support tickets of each team.',
    input: {},
    read: (shop) => ({
      teams: ranking(
        where(shop.tickets, { status: 'open' }),
        ({ team }) => team,
        () => 1,
      ),
    }),
  },
];
