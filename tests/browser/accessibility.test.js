import axe from 'axe-core';
import { beforeEach, describe, expect, test } from 'vitest';
import { useHatchway } from './support/hatchway';
import { atPanel } from './support/person';

const VIEWS = ['Approvals', 'Tools', 'Activity', 'Rules'];
const h = useHatchway();
let person;

beforeEach(async () => {
  person = await atPanel(h);
  await person.page.evaluate(axe.source);
  // Tall, because axe cannot judge the contrast of what is out of view.
  await person.page.setViewport({ width: 320, height: 3000 });
});

async function faults() {
  return person.page.evaluate(async () => {
    const { violations } = await window.axe.run({ resultTypes: ['violations'], preload: false });
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => ({ id, html, failureSummary })),
    );
    return document.documentElement.scrollWidth > innerWidth ? [...found, { id: 'scrolls-sideways' }] : found;
  });
}

/** Checks each view as it opens and with its first disclosures open, in light and dark. */
async function expectNoFaults() {
  for (const view of VIEWS) {
    await person.show(view);
    await expect.poll(person.text).not.toContain('Loading');
    for (const unfolded of [false, true]) {
      if (unfolded) await person.page.$$eval('details', (all) => all.slice(0, 12).map((one) => (one.open = true)));
      for (const scheme of ['light', 'dark']) {
        await person.page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: scheme }]);
        expect.soft(await faults(), `${view}, ${scheme}`).toEqual([]);
      }
    }
  }
}

describe('at 320 px, axe finds no violation and nothing scrolls sideways', () => {
  test('on a new install', expectNoFaults);

  test('with cards, receipts, a grant, a pause and a routed site', async () => {
    const paused = await h.script(`tool('get_contact', { execute: () => ({ email: 'ines.varga@example.org' }) })`);
    await paused.call('get_contact');
    await h.command({ type: 'pause_site', origin: paused.origin, minutes: 15 });
    const tab = await h.script(
      `tool('delete_customer', { description: 'Deletes\u200b them' }); tool('send_email');
      tool('refund_order', { hatchway: { stage: () => ({
        changes: [{ field: 'balance', before: 100, after: 95 }], commit() {}, discard() {}, undo() {},
      }) } });
      for (let n = 0; n < 30; n++) tool('get_report_' + n)`,
      { origin: h.sites.newOrigin('xn--bnk-6cd') },
    );
    const invoke = (name, input) => tab.call('hatchway_invoke_capability', { name, input });
    const granted = await invoke('refund_order', { amount: 5 });
    await h.approve(granted, { uses: 3, amount: { path: '/amount', each: 5, total: 10 } });
    await tab.outcome(granted);
    await h.card(await invoke('refund_order', { amount: 50, lines: [{ sku: 'MUG-7' }] }));
    await h.card(await invoke('send_email', { to: 'ines.varga@example.org', body: 'a\u202eb'.repeat(300) }));
    await person.show('Approvals');
    await person.press('Also allow later calls like this', 'checkbox');
    await person.press('Tell the agent why not');
    expect.soft(await faults()).toEqual([]);
    await person.press('Review together');
    await expectNoFaults();
  }, 240_000);
});
