import { beforeEach, expect, test } from 'vitest';
import { useHatchway } from './support/hatchway';
import { atPanel } from './support/person';
import { SHOP } from './support/shop';

const h = useHatchway();
let person;

beforeEach(async () => {
  person = await atPanel(h);
  await person.page.setViewport({ width: 320, height: 600 });
});

const isInSight = (element) => {
  const { top, bottom } = element.getBoundingClientRect();
  return top >= document.querySelector('[role=tablist]').offsetHeight && bottom <= innerHeight;
};

async function expectAt(view, heading) {
  await expect.poll(person.focused).toBe(heading);
  expect(await person.text('[role=tab][aria-selected=true]')).toBe(view);
  await expect.poll(async () => (await person.find(heading, 'heading')).evaluate(isInSight)).toBe(true);
}

test.each([
  ['Grants', 'Approvals', 'Grants'],
  ['Agents', 'Approvals', 'Agents'],
  ['Passkey', 'Approvals', 'Passkey'],
  ['Hold and waiting', 'Approvals', 'While a call waits'],
  ['Forwarding', 'Activity', 'Forwarding the log'],
])('the link %s in Rules leads to its section in %s', async (link, view, heading) => {
  await person.show('Rules');
  await expect.poll(person.text).not.toContain('Loading');
  await person.press(link);
  await expectAt(view, heading);
});

test('the head of Activity leads to forwarding, past a full page of the log', async () => {
  const tab = await h.script(SHOP);
  for (let id = 0; id < 30; id++) await tab.call('get_order', { id });
  await person.show('Activity');
  await person.press('Forwarding');
  await person.sees('get_order');
  await expectAt('Activity', 'Forwarding the log');
});

test('a card that arrives while the person is among the settings is the first thing in sight', async () => {
  const tab = await h.script(SHOP);
  await h.reject(await tab.call('refund_order', { id: 'A1' }));
  await person.press('Hold and waiting');
  await expectAt('Approvals', 'While a call waits');
  await tab.call('refund_order', { id: 'B2' });
  await person.seesCards(1);
  await expect.poll(() => person.page.$eval('article.card h3', isInSight)).toBe(true);
});
