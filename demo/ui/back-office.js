import { orderTotal } from '../shop/orders.js';
import { all, sum, where } from '../shop/records.js';
import { details, dollars } from './cells.js';
import { byId, h } from './dom.js';
import { VIEWS } from './views.js';

/** Draws the shop, and turns to whatever has just changed. The URL stays as it is. */
export function showBackOffice(store) {
  const screen = { view: 'orders', opened: undefined, changed: [] };

  function show(next) {
    Object.assign(screen, { changed: [] }, next);
    const focused = document.activeElement?.id;
    byId('sections').replaceChildren(...sections(screen, show));
    byId('figures').replaceChildren(...figures(store.state));
    byId('view-title').textContent = VIEWS[screen.view].title;
    byId('records').replaceChildren(records(store.state, screen, show));
    byId('credit-form').hidden = screen.view !== 'customers';
    if (focused) byId(focused)?.focus();
  }

  store.onChange((changes) => {
    const view = Object.keys(VIEWS).find((name) => changes.some(({ path }) => path[0] === name));
    const changed = [...new Set(changes.map(({ path }) => path[1]))];
    byId('last-change').textContent = `Just changed: ${changed.join(', ')}`;
    show({ view, changed });
  });
  show({});
}

function sections(screen, show) {
  return Object.entries(VIEWS).map(([view, { title }]) => {
    const ariaCurrent = view === screen.view ? 'page' : null;
    return h('button', { id: `to-${view}`, ariaCurrent, onclick: () => show({ view }) }, title);
  });
}

function figures(shop) {
  const sales = all(shop.orders).filter(({ status }) => status !== 'cancelled');
  return Object.entries({
    Sales: dollars(sum(sales, orderTotal)),
    'Waiting to ship': where(shop.orders, { status: 'unshipped' }).length,
    Refunded: dollars(sum(all(shop.refunds), ({ amount }) => amount)),
    'Open tickets': where(shop.tickets, { status: 'open' }).length,
  }).map(([label, value]) => h('div', { className: 'card' }, h('dt', {}, label), h('dd', {}, value)));
}

function records(shop, screen, show) {
  const { columns, newestFirst } = VIEWS[screen.view];
  if (!columns) return h('div', { className: 'padded' }, details(shop[screen.view]));
  const list = newestFirst ? all(shop[screen.view]).reverse() : all(shop[screen.view]);
  if (list.length === 0) return h('p', { className: 'padded muted' }, 'Nothing here yet.');
  const headings = ['Id', ...Object.keys(columns)].map((name) => h('th', { scope: 'col' }, name));
  const rows = list.flatMap((record) => {
    const cells = all(columns).map((cell) => h('td', {}, cell(record, shop)));
    return row(record, cells, screen, show);
  });
  return h('table', {}, h('thead', {}, h('tr', {}, headings)), h('tbody', {}, rows));
}

function row(record, cells, screen, show) {
  const { id } = record;
  const open = screen.opened === id;
  const toggle = h('button', { id: `open-${id}`, ariaExpanded: String(open) }, id);
  const className = screen.changed.includes(id) ? 'record changed' : 'record';
  const onclick = () => show({ opened: open ? undefined : id });
  const summary = h('tr', { className, onclick }, h('th', { scope: 'row' }, toggle), cells);
  if (!open) return [summary];
  return [summary, h('tr', { className: 'opened' }, h('td', { colSpan: cells.length + 1 }, details(record)))];
}
