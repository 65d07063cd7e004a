// The only file of the shop that knows of Hatchway. It is loaded with `?mode=staged`.
import { patch, reverse } from './shop/changes.js';
import { ShopError } from './shop/records.js';
import { parseInput } from './tools/fields.js';

/** Words that people use for a section and that its tools' descriptions lack. */
const KEYWORDS = {
  customers: ['buyer', 'shopper', 'contact', 'account'],
  orders: ['sale', 'basket'],
  payments: ['money back', 'reimburse', 'billing'],
  products: ['item', 'listing', 'merchandise'],
  stock: ['inventory', 'warehouse', 'restock'],
  shipments: ['package', 'courier', 'dispatch'],
  returns: ['send back', 'exchange', 'rma'],
  discounts: ['coupon', 'voucher', 'promotion'],
  tickets: ['complaint', 'enquiry', 'helpdesk'],
  emails: ['mail', 'outbox', 'campaign'],
  reports: ['analytics', 'statistics', 'figures'],
  settings: ['configuration', 'preferences'],
};

/** For the code of a refusal: the tool that clears the way, and its one field. */
const REPAIRS = {
  on_hold: ['resume_order', 'order_id'],
  blocked: ['unblock_customer', 'customer_id'],
  not_on_sale: ['publish_product', 'sku'],
  paused: ['resume_discount', 'code'],
  closed: ['reopen_ticket', 'ticket_id'],
  requested_not_accepted: ['accept_return', 'return_id'],
  accepted_not_received: ['receive_return', 'return_id'],
};

/** The `hatchway` member of a tool's definition. */
export function hooks(tool, store) {
  const labels = { domain: tool.section, keywords: KEYWORDS[tool.section] };
  if (tool.read) return labels;
  const tryOut = (input) => store.fork((shop) => tool.write(shop, parseInput(tool.input, input)));
  return {
    ...labels,
    available: (input) => availability(() => tryOut(input)),
    stage: (input) => stage(tryOut(input), store),
  };
}

function availability(tryOut) {
  try {
    tryOut();
    return true;
  } catch (error) {
    if (!(error instanceof ShopError)) throw error;
    // Bad input is no fact about the shop, and the tool reports it itself.
    if (error.code === 'bad_input') return true;
    const [name, field] = REPAIRS[error.code] ?? [];
    return { reason: error.message, ...(name && { repair: { name, input: { [field]: error.id } } }) };
  }
}

/** Commits the fork's changes and not the fork itself, which would drop whatever else has happened since. */
function stage({ changes, result }, store) {
  let step = 'staged';
  function move(from, to, moves) {
    if (step !== from) throw new Error(`This change is ${step}.`);
    store.change((shop) => patch(shop, moves));
    step = to;
  }
  return {
    changes: changes.map(({ path, before, after }) => ({ field: path.join('.'), before, after })),
    commit() {
      move('staged', 'committed', changes);
      return result;
    },
    discard() {
      if (step === 'staged') step = 'discarded';
    },
    undo: () => move('committed', 'undone', reverse(changes)),
  };
}
