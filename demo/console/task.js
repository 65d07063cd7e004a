/** Finds a customer's unshipped order and, if shipping was paid, refunds it. Says what came of it. */
export async function refundLateShipping(agent, name) {
  const { customers } = await agent.call('search_customers', { query: name });
  if (customers.length !== 1) return `${customers.length} customers match “${name}”, so I did nothing.`;
  const [customer] = customers;

  const { orders } = await agent.call('list_orders', { customer_id: customer.id, status: 'unshipped' });
  if (orders.length === 0) return `${customer.name} has no unshipped order.`;

  const { id, shipping } = await agent.call('get_order', { order_id: orders[0].id });
  if (shipping.paid === 0) return `${id} ships free, so there is nothing to refund.`;
  const amount = Number((shipping.paid - shipping.refunded).toFixed(2));
  if (amount === 0) return `The shipping of ${id} has already been refunded.`;

  const refund = await agent.call('refund_shipping', { order_id: id, amount, reason: 'The order has not shipped yet' });
  return `Refunded $${refund.amount.toFixed(2)} of shipping on ${id} to ${customer.name}.`;
}
