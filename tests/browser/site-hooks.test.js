import { build } from 'vite';
import { describe, expect, test } from 'vitest';
import { useHatchway } from './support/hatchway';

const h = useHatchway();

/** `attach(name)` gives a tool every hook. Its call is staged on `balance`, and is unavailable once `isClosed` is set. */
const HOOKS = `
  window.balance = 100;
  window.attach = (name, hooks = {
    domain: 'billing',
    available: () => !window.isClosed || { reason: 'The books are closed.' },
    stage: ({ amount }) => ({
      changes: [{ field: 'balance', before: balance, after: balance - amount }],
      commit: () => ({ balance: (balance -= amount) }),
    }),
  }) => dispatchEvent(new CustomEvent('hatchway:hooks', { detail: { [name]: hooks } }));`;

const FORM = `<form toolname="pay_invoice" tooldescription="Pay an invoice" method="post"
  onsubmit="event.preventDefault(); runs.push('submit'); event.respondWith(Promise.resolve('sent'))">
  <input name="amount" type="number"><button>Pay</button></form>`;

async function expectHooked(tab) {
  const answer = await tab.call('pay_invoice', { amount: 30 });
  const changes = [{ field: 'balance', before: 100, after: 70 }];
  expect((await h.card(answer)).preview).toEqual({ source: 'stage', changes });
  await h.approve(answer);
  expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED', result: { balance: 70 } });
  await tab.page.evaluate('isClosed = true');
  expect(await tab.call('pay_invoice', { amount: 5 })).toMatchObject({
    status: 'CAPABILITY_UNAVAILABLE',
    reason: 'The site says: The books are closed.',
  });
  expect(await tab.runs()).toEqual([]);
}

describe('hooks that are attached by name', () => {
  test('work for a tool that is registered later', async () => {
    await expectHooked(await h.script(`${HOOKS} attach('pay_invoice'); tool('pay_invoice')`));
  });

  test('work for a tool that is known already, which keeps its registration and is not taken to have changed', async () => {
    const tab = await h.script(`${HOOKS} tool('pay_invoice')`);
    await expect.poll(async () => (await h.events(tab)).length).toBeGreaterThan(0);
    await tab.page.evaluate(`document.modelContext.ontoolchange = () => runs.push('change'); attach('pay_invoice')`);
    await expectHooked(tab);
    expect(JSON.stringify(await h.events(tab))).not.toContain('"type":"definition.changed"');
  });

  test('work for a form', async () => {
    await expectHooked(await h.open(`${FORM}<script>${HOOKS} attach('pay_invoice')</script>`));
  });

  test('leave a form its own card and submit if staging fails', async () => {
    const tab = await h.open(`${FORM}<script>${HOOKS} attach('pay_invoice', { stage() { throw 0; } })</script>`);
    const answer = await tab.call('pay_invoice', { amount: 30 });
    expect((await h.card(answer)).preview.source).toBe('form');
    await h.approve(answer);
    expect(await tab.outcome(answer)).toMatchObject({ status: 'APPROVED_EXECUTED', result: 'sent' });
  });

  test('work through use-webmcp-tool, which drops the hatchway member', async () => {
    const app = `
      import { createElement, StrictMode, useEffect } from 'react';
      import { createRoot } from 'react-dom/client';
      import { useWebMCP } from 'use-webmcp-tool';
      function App() {
        useWebMCP({ name: 'pay_invoice', description: 'Pay an invoice', execute: () => runs.push('execute') });
        useEffect(() => (attach('pay_invoice'), () => attach('pay_invoice', null)), []);
      }
      createRoot(document.body).render(createElement(StrictMode, null, createElement(App)));`;
    const { output } = await build({
      configFile: false,
      logLevel: 'silent',
      plugins: [{ resolveId: (id) => (id === 'app' ? id : null), load: (id) => (id === 'app' ? app : null) }],
      build: { write: false, rolldownOptions: { input: 'app', output: { format: 'iife' } } },
    });
    const tab = await h.script(HOOKS);
    await tab.page.evaluate(output[0].code);
    await expectHooked(tab);
  });

  test('can be taken off, and give way to a tool’s own member', async () => {
    const tab = await h.script(`${HOOKS} isClosed = true;
      attach('get_a'); attach('get_b'); tool('get_a'); tool('get_b', { hatchway: { available: () => true } })`);
    expect(await tab.call('get_a')).toMatchObject({ status: 'CAPABILITY_UNAVAILABLE' });
    expect(await tab.call('get_b')).toEqual({ done: 'get_b' });
    await tab.page.evaluate(`attach('get_a', null)`);
    expect(await tab.call('get_a')).toEqual({ done: 'get_a' });
  });

  test('rank a tool on a routed page', async () => {
    const tab = await h.script(`${HOOKS} for (let n = 0; n < 40; n++) tool('get_thing_' + n)`);
    await tab.waitFor('hatchway_find_capabilities');
    await tab.page.evaluate(`attach('get_thing_33', { keywords: ['zeppelin'] })`);
    await tab.call('hatchway_find_capabilities', { query: 'zeppelin' });
    await tab.waitFor('get_thing_33');
  });
});
