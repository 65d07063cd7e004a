import { method, money, text } from './fields.js';

export const settings = [
  {
    name: 'get_shop_settings',
    description: "Get the shop's shipping prices and storefront banner.",
    input: {},
    read: (shop) => shop.settings,
  },
  {
    name: 'set_shipping_rate',
    description: 'Set what shoppers pay for a shipping method.',
    input: { method, price: money('Price in dollars') },
    write: (shop, { method, price }) => Object.assign(shop.settings.rates, { [method]: price }),
  },
  {
    name: 'set_free_shipping_threshold',
    description: 'Set the order value from which standard shipping is free.',
    input: { amount: money('Order value in dollars') },
    write: (shop, { amount }) => Object.assign(shop.settings, { free_shipping_from: amount }),
  },
  {
    name: 'publish_banner',
    description: 'Publish an announcement at the top of the storefront, for every shopper to see.',
    input: { message: text('The announcement') },
    write: (shop, { message }) => Object.assign(shop.settings, { banner: message }),
  },
];
