// All of Hatchway's own words come through here, from `locales/<language>/*.json`.
import type { ComponentChild } from 'preact';
import { browser } from 'wxt/browser';
import type { TextKey } from './text-keys';

type PluralKey = { [K in TextKey]: K extends `${infer Base}_other` ? Base : never }[TextKey];

// WXT narrows `getMessage` to the keys of a `public/_locales` folder, and ours are joined at build time.
const i18n: { getMessage(key: string, substitutions: string[]): string } = browser.i18n;

function message(key: string, substitutions: (string | number)[]): string {
  const texts = substitutions.map((value) => (typeof value === 'number' ? value.toLocaleString() : value));
  return i18n.getMessage(key, texts);
}

/** The text for `key`, with `$1`, `$2`… filled in. Text from a site goes through `rich` and `SiteText` instead. */
export function t(key: TextKey, ...substitutions: (string | number)[]): string {
  return message(key, substitutions);
}

/** Picks `<key>_one` or `<key>_other`. The count is `$1`. */
export function plural(key: PluralKey, count: number, ...substitutions: (string | number)[]): string {
  const values = [count, ...substitutions];
  return message(`${key}_${new Intl.PluralRules().select(count)}`, values) || message(`${key}_other`, values);
}

const SLOT = '\ue000';

/** Like `t`, with elements for substitutions: `rich('key', <Origin origin={origin} />)`. */
export function rich(key: TextKey, ...parts: ComponentChild[]): ComponentChild[] {
  const slots = parts.map((_, index) => `${SLOT}${index}${SLOT}`);
  return message(key, slots)
    .split(SLOT)
    .map((piece, index) => (index % 2 ? parts[Number(piece)] : piece));
}
