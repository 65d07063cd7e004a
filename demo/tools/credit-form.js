import { ensure, find, toCents } from '../shop/records.js';
import { execute } from './catalog.js';
import { customer_id, money, text } from './fields.js';

const issueCredit = {
  input: { customer_id, amount: money('Amount in dollars'), reason: text('Why') },
  write(shop, { customer_id, amount, reason }) {
    const customer = find(shop.customers, customer_id);
    ensure(customer.status === 'active', `${customer_id} is ${customer.status}.`);
    customer.credit = toCents(customer.credit + amount);
    customer.notes.push(`Store credit of $${amount.toFixed(2)}: ${reason}`);
    return { customer_id, credit: customer.credit };
  },
};

/** The store credit form is a tool by its markup alone. People and agents submit it the same way. */
export function handleCreditForm(form, store) {
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(form));
    const result = execute(issueCredit, store, { ...fields, amount: Number(fields.amount) });
    form.querySelector('[role=status]').textContent =
      result.error ?? `${result.customer_id} now has $${result.credit.toFixed(2)}.`;
    if (event.agentInvoked) event.respondWith(Promise.resolve(result));
  });
}
