import axe from 'axe-core';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { startCollector } from '../unit/log/collector';
import { useHatchway } from './support/hatchway';
import { HOTEL } from './support/made-up-sites';
import { atPanel } from './support/person';
import { addAuthenticator } from './support/webauthn';

const VIEWS = ['Approvals', 'Tools', 'Activity', 'Rules'];
const h = useHatchway();
let person;

beforeEach(async () => {
  person = await atPanel(h);
  await person.page.evaluate(axe.source);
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

async function expectNoFaultsIn(state) {
  await expect.poll(person.text).not.toContain('Loading');
  const height = await person.page.evaluate(() => Math.ceil(document.body.scrollHeight));
  // As tall as the view, because axe cannot judge the contrast of what is out of sight.
  await person.page.setViewport({ width: 320, height: Math.max(height, 3000) });
  for (const scheme of ['light', 'dark']) {
    await person.page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: scheme }]);
    expect.soft(await faults(), `${state}, ${scheme}`).toEqual([]);
  }
}

/** Runs inside the panel. Opens all that is folded in the view, at any depth, but of a long list only the first rows. */
async function unfoldAll() {
  const seen = new Set();
  const isEarly = (row) => !row || [...row.parentElement.children].indexOf(row) < 4;
  for (;;) {
    const view = document.querySelector('[role=tabpanel]:not([hidden])');
    const folded = [...view.querySelectorAll('details:not([open]) > summary, button[aria-expanded=false]')].filter(
      (control) => !seen.has(control) && control.checkVisibility() && isEarly(control.closest('li')),
    );
    if (folded.length === 0) return;
    for (const control of folded) {
      seen.add(control);
      control.click();
    }
    for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  }
}

/** Checks each view as it opens and with its parts unfolded, in light and dark. */
async function expectNoFaults() {
  for (const view of VIEWS) {
    await person.show(view);
    await expectNoFaultsIn(view);
    await person.page.evaluate(unfoldAll);
    await expectNoFaultsIn(`${view}, unfolded`);
  }
}

describe('at 320 px, axe finds no violation and nothing scrolls sideways', () => {
  test('on a new install', expectNoFaults, 240_000);

  test('with a passkey, a collector that refuses, a site that is never held, and a rule being written', async () => {
    const collector = await startCollector();
    onTestFinished(() => collector.close());
    collector.answer = () => [401];
    const form = { address: collector.address, headers: '', inputs: true, results: false };
    await h.command({ type: 'set_collector', form });
    await h.command({ type: 'set_hold', isOn: false, origin: h.sites.newOrigin() });
    await addAuthenticator(person.page);
    await person.press('Enrol a passkey');
    await person.find('Remove the passkey');
    await person.show('Activity');
    await person.sees('The collector refuses');
    await expectNoFaults();
    await person.press('New rule');
    await person.page.evaluate(unfoldAll);
    await expectNoFaultsIn('a new rule');
    await person.press('Cancel');
    await person.show('Approvals');
    await person.press('Remove the passkey');
    await person.find('Enrol a passkey');
  }, 240_000);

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
    const hotel = await h.open(HOTEL);
    const booking = await hotel.call('complete_booking', { guest: 'Ada Example' });
    await h.card(booking);
    await hotel.page.evaluate(`total.textContent = '$990'; confirmIt.click()`);
    await h.approve(booking);
    await tab.page.bringToFront();
    await person.show('Approvals');
    await person.sees('$990', '.drift');
    await person.press('Correct a value');
    await person.press('Also allow later calls like this', 'checkbox');
    await person.press('Tell the agent why not');
    expect.soft(await faults()).toEqual([]);
    await person.press('Review together');
    await expectNoFaults();
  }, 240_000);
});
