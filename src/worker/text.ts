import { browser } from 'wxt/browser';
import type strings from '../../locales/en/extension.json';

/** WXT's types know only the keys of a `messages.json` in `public`, and this one is made at build time. */
export const text = (key: keyof typeof strings, values?: string | string[]) =>
  browser.i18n.getMessage(key as '@@ui_locale', values);
