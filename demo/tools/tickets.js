import { add, ensure, find, today, update, where } from '../shop/records.js';
import { choice, customer_id, optional, text, ticket_id } from './fields.js';

function addMessage(shop, id, from, text) {
  const ticket = find(shop.tickets, id);
  ensure(ticket.status === 'open', `${id} is closed.`, { code: 'closed', id });
  ticket.messages.push({ from, text });
  return ticket;
}

export const tickets = [
  {
    name: 'list_tickets',
    description: 'List support tickets, by customer or status.',
    input: { customer_id: optional(customer_id), status: optional(choice('Ticket status', ['open', 'closed'])) },
    read: (shop, filter) => ({ tickets: where(shop.tickets, filter).map(({ messages: _, ...ticket }) => ticket) }),
  },
  {
    name: 'get_ticket',
    description: 'Read a support ticket with all its messages.',
    input: { ticket_id },
    read: (shop, input) => find(shop.tickets, input.ticket_id),
  },
  {
    name: 'create_ticket',
    description: 'Open a support ticket for a customer.',
    input: { customer_id, subject: text('One line'), message: text('What the customer needs') },
    write(shop, { customer_id, subject, message }) {
      find(shop.customers, customer_id);
      const messages = [{ from: 'customer', text: message }];
      return add(shop.tickets, 'TIC', {
        customer_id,
        subject,
        opened: today(),
        status: 'open',
        priority: 'normal',
        team: 'support',
        messages,
      });
    },
  },
  {
    name: 'reply_to_ticket',
    description: 'Send a reply to the customer on a support ticket.',
    input: { ticket_id, message: text('The reply') },
    write: (shop, { ticket_id, message }) => addMessage(shop, ticket_id, 'shop', message),
  },
  {
    name: 'add_ticket_note',
    description: 'Add an internal note to a support ticket. Only staff see it.',
    input: { ticket_id, note: text('The note') },
    write: (shop, { ticket_id, note }) => addMessage(shop, ticket_id, 'note', note),
  },
  {
    name: 'assign_ticket',
    description: 'Assign a support ticket to a team.',
    input: { ticket_id, team: choice('Team', ['support', 'warehouse', 'accounts']) },
    write: (shop, { ticket_id, team }) => update(shop.tickets, ticket_id, { team }),
  },
  {
    name: 'set_ticket_priority',
    description: 'Set how urgent a support ticket is.',
    input: { ticket_id, priority: choice('Priority', ['low', 'normal', 'urgent']) },
    write: (shop, { ticket_id, priority }) => update(shop.tickets, ticket_id, { priority }),
  },
  {
    name: 'close_ticket',
    description: 'Mark a support ticket as solved. It can be reopened.',
    input: { ticket_id },
    write: (shop, input) => update(shop.tickets, input.ticket_id, { status: 'closed' }),
  },
  {
    name: 'reopen_ticket',
    description: 'Reopen a closed support ticket.',
    input: { ticket_id },
    write: (shop, input) => update(shop.tickets, input.ticket_id, { status: 'open' }),
  },
];
