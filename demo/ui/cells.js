import { h } from './dom.js';

const DOLLARS = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });
const DAY = new Intl.DateTimeFormat('en-US', { month: 'short', day: 'numeric', timeZone: 'UTC' });

const TONES = {
  good: ['active', 'live', 'delivered', 'received', 'refunded', 'accepted'],
  wait: ['unshipped', 'requested', 'open', 'low'],
  move: ['shipped', 'in_transit', 'sent'],
  stop: ['on_hold', 'blocked', 'lost', 'declined', 'urgent'],
};

export const dollars = (amount) => DOLLARS.format(amount);
export const day = (date) => DAY.format(new Date(date));
const words = (key) => key.replaceAll('_', ' ');

export function pill(status) {
  const tone = Object.keys(TONES).find((name) => TONES[name].includes(status)) ?? '';
  return h('span', { className: `pill ${tone}` }, words(status));
}

export function twoLines(main, second) {
  return [main, second ? h('small', {}, second) : undefined];
}

export function person({ id, name }, second) {
  const initials = name.split(' ', 2).map((part) => part[0]);
  const avatar = h('span', { className: 'avatar', ariaHidden: 'true' }, initials.join(''));
  avatar.style.setProperty('--hue', Number(id.slice(4)) * 47);
  return h('span', { className: 'person' }, avatar, h('span', {}, twoLines(name, second)));
}

/** Any record, as nested lists of its fields. */
export function details(value) {
  if (typeof value !== 'object') return String(value) || '–';
  if (Array.isArray(value))
    return value.length > 0
      ? h(
          'ul',
          {},
          value.map((item) => h('li', {}, inline(item))),
        )
      : '–';
  return h(
    'dl',
    {},
    Object.entries(value).flatMap(([key, item]) => [h('dt', {}, words(key)), h('dd', {}, details(item))]),
  );
}

function inline(item) {
  if (typeof item === 'string') return item;
  return item.sku ? `${item.quantity} × ${item.name} at ${dollars(item.price)}` : `${item.from}: ${item.text}`;
}
