// Reads and works the list that the Activity view and the reviewer's page share.
// biome-ignore-all lint/performance/useDomNodeTextContent: these tests read text as it is laid out.
import axe from 'axe-core';
import { expect } from 'vitest';
import { clickLocated } from './aim';

const ROWS = '.log-entries > li[data-entry]';

export const control = (page, role, name) => page.locator(`::-p-aria([name="${name}"][role="${role}"])`);
export const press = (page, name) => clickLocated(control(page, 'button', name));
export const textOf = (page, selector = 'body') =>
  page.$$eval(selector, (elements) => elements.map((element) => element.innerText.replace(/\s+/g, ' ')).join('\n'));

/** What each closed row says, the newest first. `kind` is `call`, `event` or `fold`. */
export function rows(page, kind) {
  return page.$$eval(`${ROWS}${kind ? `[data-entry="${kind}"]` : ''} > details > summary`, (summaries) =>
    summaries.map((summary) => summary.textContent.replace(/\s+/g, ' ').trim()),
  );
}

/** Opens the newest row that says all of `words`, and gives a function that reads what it then shows. */
export async function openRow(page, ...words) {
  const find = (selector, wanted) =>
    [...document.querySelectorAll(`${selector} > details`)].find((row) =>
      wanted.every((word) => row.firstElementChild.textContent.includes(word)),
    );
  const row = await page.waitForFunction(find, { polling: 50 }, ROWS, words);
  await clickLocated((await row.$('summary')).asLocator());
  await row.waitForSelector('.log-detail');
  return () => row.evaluate((element) => element.innerText.replace(/\s+/g, ' '));
}

export async function choose(page, label, value) {
  const select = await control(page, 'combobox', label).waitHandle();
  await expect.poll(() => select.select(value)).toEqual([value]);
}

export function unfold(page, summary) {
  return clickLocated(page.locator(`summary::-p-text(${summary})`));
}

/** What axe finds in light and dark, and whether the page is wider than its window. */
export async function accessibilityFaults(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const faults = [];
  for (const value of ['light', 'dark']) {
    await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'], preload: false }));
    faults.push(...violations.map(({ id, nodes }) => `${value}: ${id} at ${nodes[0].html}`));
  }
  const overflows = await page.evaluate(() => document.body.scrollWidth > document.documentElement.clientWidth);
  return overflows ? [...faults, 'it scrolls sideways'] : faults;
}
