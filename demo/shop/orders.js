import { add, ensure, find, sum, toCents, today, where } from './records.js';

export function goodsTotal(order) {
  return toCents(sum(order.items, (item) => item.price * item.quantity) * (1 - order.percent_off / 100));
}

export function orderTotal(order) {
  return toCents(goodsTotal(order) + order.shipping.paid);
}

export function summarise(shop, order) {
  const { id, customer_id, placed, status } = order;
  return { id, customer_id, customer: shop.customers[customer_id].name, placed, status, total: orderTotal(order) };
}

export function findOpenOrder(shop, id) {
  const order = find(shop.orders, id);
  ensure(['unshipped', 'on_hold'].includes(order.status), `${id} is ${order.status}, so it can no longer change.`);
  return order;
}

export function changeStock(shop, sku, quantity) {
  const product = find(shop.products, sku);
  ensure(product.stock + quantity >= 0, `Only ${product.stock} of ${sku} are in stock.`);
  product.stock += quantity;
  return product;
}

/** Takes the goods off the shelf and gives the line for an order. */
export function takeItem(shop, sku, quantity) {
  ensure(find(shop.products, sku).status === 'live', `${sku} is not on sale.`, { code: 'not_on_sale', id: sku });
  const { name, price } = changeStock(shop, sku, -quantity);
  return { sku, name, price, quantity };
}

export function placeOrder(shop, customerId, lines, method) {
  const customer = find(shop.customers, customerId);
  ensure(customer.status === 'active', `${customerId} is blocked.`, { code: 'blocked', id: customerId });
  const items = lines.map(({ sku, quantity }) => takeItem(shop, sku, quantity));
  const free = method === 'standard' && goodsTotal({ items, percent_off: 0 }) >= shop.settings.free_shipping_from;
  return add(shop.orders, 'ORD', {
    customer_id: customerId,
    placed: today(),
    status: 'unshipped',
    items,
    percent_off: 0,
    shipping: { method, address: customer.address, paid: free ? 0 : shop.settings.rates[method], refunded: 0 },
    refunded: 0,
    notes: [],
  });
}

/** Pays money back to the customer, never more than the order still holds. */
export function refund(shop, order, amount, reason) {
  const left = toCents(orderTotal(order) - order.refunded);
  ensure(amount > 0 && amount <= left, `${order.id} has ${left.toFixed(2)} left to refund.`);
  order.refunded = toCents(order.refunded + amount);
  const id = `${order.id.replace('ORD', 'RF')}-${where(shop.refunds, { order_id: order.id }).length + 1}`;
  shop.refunds[id] = { id, order_id: order.id, amount, reason, date: today() };
  return shop.refunds[id];
}
