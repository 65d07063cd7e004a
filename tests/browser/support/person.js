// biome-ignore-all lint/performance/useDomNodeTextContent: a person reads only the text that is rendered
import { expect } from 'vitest';
import { clickOn } from './aim';

/** The side panel as a person uses it: by the names of its controls, with trusted input. */
export async function atPanel(h) {
  const page = await h.panel();
  const named = (role, name) => `::-p-aria([name="${name}"][role="${role}"])`;
  /** What is still to come would move a control between the aim and the click. */
  const isLoading = () =>
    /Asking the page…|Loading…/.test(document.body.innerText) || [...document.images].some(({ complete }) => !complete);
  const loaded = () => expect.poll(() => page.evaluate(isLoading)).toBe(false);
  const person = {
    page,
    find: (name, role = 'button') => page.waitForSelector(named(role, name)),
    findAll: (name, role = 'button') => page.$$(named(role, name)),
    /** Brings a control into view and waits until it would take a press. */
    async ready(name, role = 'button') {
      const control = await person.find(name, role);
      if (role !== 'tab') await loaded();
      await control.evaluate((element) => element.scrollIntoView({ block: 'center' }));
      await expect.poll(() => control.evaluate((element) => element.ariaDisabled)).not.toBe('true');
      return control;
    },
    press: (name, role) => clickOn(() => person.ready(name, role)),
    show: (view) => person.press(view, 'tab'),
    /** Opens the disclosure whose summary holds `text`, unless it is open. */
    async unfold(text) {
      const summary = await page.waitForSelector(`::-p-xpath(//summary[contains(., "${text}")])`, { visible: true });
      await loaded();
      await summary.evaluate((element) => element.scrollIntoView({ block: 'center' }));
      if (!(await summary.evaluate((element) => element.parentElement.open))) await clickOn(() => summary);
    },
    async type(name, text, role = 'textbox') {
      const field = await person.ready(name, role);
      await clickOn(
        () => field,
        () => field.click({ count: 3 }),
      );
      await field.type(text);
    },
    text: (selector = 'main') => page.$$eval(selector, (all) => all.map((one) => one.innerText).join('\n')),
    sees: (text, selector) => expect.poll(() => person.text(selector)).toContain(text),
    seesCards: (count) => expect.poll(async () => (await page.$$('article.card')).length).toBe(count),
    focused: () => page.evaluate(() => document.activeElement.innerText),
  };
  await person.show('Approvals');
  return person;
}
