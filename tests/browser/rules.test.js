import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import { beforeEach, expect, test } from 'vitest';
import { preset } from '../../src/policy/presets';
import { useHatchway } from './support/hatchway';
import { useRulesView } from './support/rules-view';

const h = useHatchway();
const { folder, control, press, fill, choose, shown, publish, upload } = useRulesView(h);

let panel;
beforeEach(async () => {
  panel = await h.panel();
});

test('a rule made in the form hides its tool from the agent, and deleting it brings the tool back', async () => {
  const tab = await h.script(`tool('get_cart'); tool('get_orders')`);
  await tab.waitFor('get_orders');
  await press('New rule');
  await fill('Sites', new URL(tab.url).hostname);
  await fill('Tools', 'get_ord*');
  await press('Save rule');
  await expect.poll(tab.siteNames).toEqual(['get_cart']);
  await press('Edit');
  await press('Delete');
  await expect.poll(tab.siteNames).toEqual(['get_cart', 'get_orders']);
});

test('a limit made in the form denies the call with its remedy, and the tester says why', async () => {
  const tab = await h.script(`tool('add_to_cart')`);
  await press('New rule');
  await choose('An input has a certain value');
  await press('Add a comparison');
  await fill('Input field', 'quantity');
  await fill('Value', '5');
  await choose('Advice and note');
  await fill('Advice for the agent', 'Add five at most.');
  await press('Save rule');
  await expect.poll(shown).toContain('When several rules fit');

  const { id } = (await h.ownRules()).ruleset.rules.at(-1);
  const answer = await tab.call('add_to_cart', { quantity: 6 });
  expect(answer).toMatchObject({ status: 'POLICY_DENIED', rule_id: id, next: 'Add five at most.' });
  expect((await tab.call('add_to_cart', { quantity: '6' })).status).toBe('APPROVAL_REQUIRED');
  await tab.call('add_to_cart', { quantity: 5 });
  expect(await tab.runs()).toEqual([{ name: 'add_to_cart', input: { quantity: 5 } }]);

  await choose('See what would happen');
  await fill('Site', tab.url);
  await fill('Tool', 'add_to_cart');
  await fill('Input, as JSON', '{"quantity": 6}');
  await press('Test');
  await expect.poll(shown).toMatch(/It would be denied\s+A rule applies: Deny when “quantity” is more than 5/);
});

test("a rule started from a tool has that tool's site and name filled in", async () => {
  const tab = await h.script(`tool('get_cart')`);
  await control('tab', 'Tools').click();
  await panel.locator('#view-tools ::-p-text(get_cart)').click();
  // The definition is drawn later, and pushes the button down.
  await panel.waitForSelector('::-p-xpath(//*[@id="view-tools"]//summary[contains(., "definition")])');
  await press('Make a rule');
  await press('Save rule');
  await expect.poll(shown).toContain(`Deny get_cart on ${tab.origin}.`);
  await expect.poll(tab.siteNames).toEqual([]);
});

test('a scripted click changes no rule', async () => {
  const { version } = await h.ownRules();
  await choose('Never asks');
  const use = await control('button', 'Use Observe').waitHandle();
  await use.evaluate((button) => button.click());
  // Had that click published, this command's version would be out of date.
  await h.command({ type: 'use_preset', preset: 'balanced', basedOn: version });
  await use.click();
  await expect.poll(async () => (await h.ownRules()).ruleset.name).toBe('Observe');
});

test('a broken file changes nothing and is explained; mended and saved as UTF-16, it is imported', async () => {
  const { version } = await h.ownRules();
  const file = (field) =>
    `{ // Ours\r\n"Format": "hatchway-rules", "version": 1, "name": "Ours", "rules": [\r\n{"id": "a", "${field}": "Deny"},]}`;
  await upload(file('verdic'));
  await expect.poll(shown).toContain('Line 3, column 13: Unknown field "verdic"');
  expect((await h.ownRules()).version).toBe(version);
  await upload(Buffer.from(`\ufeff${file('Verdict')}`, 'utf16le'));
  await press('Replace my rules');
  await expect.poll(async () => (await h.ownRules()).ruleset.rules).toEqual([{ id: 'a', verdict: 'deny' }]);
});

test('the export is the ruleset in force', async () => {
  const downloadPath = mkdtempSync(join(folder, 'downloads-'));
  const session = await h.browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath });
  await press('Export rules');
  await expect.poll(() => readdirSync(downloadPath)).toEqual(['hatchway-rules.json']);
  await expect
    .poll(() => JSON.parse(readFileSync(join(downloadPath, 'hatchway-rules.json'), 'utf8')))
    .toEqual(preset());
});

test('history shows what changed, and restoring a version undoes it', async () => {
  const tab = await h.script(`tool('get_cart')`);
  await h.command({ type: 'use_preset', preset: 'strict', basedOn: (await h.ownRules()).version });
  const { version } = await h.ownRules();
  await h.command({ type: 'block_site', origin: tab.origin });
  await expect.poll(tab.siteNames).toEqual([]);
  await choose('Site blocked');
  await expect.poll(shown).toMatch(new RegExp(`Added\\s+Deny every call on ${tab.origin}`));
  await choose('Protection changed');
  await press('Restore this version');
  expect(await tab.call('get_cart')).toEqual({ done: 'get_cart' });
  expect((await h.events(tab)).find(({ kind }) => kind === 'decision').ruleset).toBe(version);
});

test('an edit of a rule that changed meanwhile is refused once, and is not lost', async () => {
  const rule = { id: 'mine', scope: { tools: ['first'] }, verdict: 'deny' };
  const toolsInForce = async () => (await h.ownRules()).ruleset.rules.at(-1).scope.tools;
  await h.addRules(rule);
  await press('Edit');
  await fill('Tools', 'typed');
  await publish({ ...preset(), rules: [{ ...rule, scope: { tools: ['elsewhere'] } }] });
  await expect.poll(() => panel.$eval('.rules-overview', (view) => view.textContent)).toContain('Deny elsewhere');
  await press('Save rule');
  await expect.poll(shown).toMatch(/changed elsewhere[\s\S]*Deny elsewhere/);
  expect(await toolsInForce()).toEqual(['elsewhere']);
  await press('Save rule');
  await expect.poll(toolsInForce).toEqual(['typed']);
});

test('input that breaks the schema runs, until a rule makes it fail validation', async () => {
  const tab = await h.script(`tool('get_item', { inputSchema: { type: 'object', required: ['id'] } })`);
  expect(await tab.call('get_item', {})).toEqual({ done: 'get_item' });
  await h.addRules({ id: 'valid', when: { signals: [{ type: 'input.schema_violation' }] }, verdict: 'deny' });
  expect(await tab.call('get_item', {})).toMatchObject({ status: 'VALIDATION_FAILED', isError: true });
  expect(await tab.runs()).toHaveLength(1);
});

test('a result rule redacts or withholds what the analyzers find', async () => {
  const key = `AKIA${'Q7'.repeat(2)}ZX4MB2LW5HTC`;
  const tab = await h.script(
    `for (const name of ['get_a', 'get_b', 'get_c']) tool(name, { execute: () => ({ text: 'Key: ${key}' }) })`,
  );
  const when = { signals: [{ type: 'result.secret' }] };
  await h.addRules(
    { id: 'b', scope: { tools: ['get_b'] }, when, verdict: 'redact' },
    { id: 'c', scope: { tools: ['get_c'] }, when, verdict: 'withhold' },
  );
  expect(await tab.call('get_a')).toEqual({ text: `Key: ${key}` });
  const [redacted, withheld] = [await tab.call('get_b'), await tab.call('get_c')];
  expect(redacted.text).toMatch(/^Key: /);
  expect(withheld.status).toBe('RESULT_WITHHELD');
  expect(JSON.stringify([redacted, withheld])).not.toContain(key);
});

test("the person's class decides whether a tool asks", async () => {
  const tab = await h.script(`tool('get_cart'); tool('send_email')`);
  await h.command({ type: 'set_tool_class', origin: tab.origin, tool: 'get_cart', risk: 'CONSEQUENTIAL' });
  await h.command({ type: 'set_tool_class', origin: tab.origin, tool: 'send_email', risk: 'WRITE' });
  expect(await tab.call('send_email')).toEqual({ done: 'send_email' });
  expect((await tab.call('get_cart')).status).toBe('APPROVAL_REQUIRED');
});

test('a rate limit lets so many calls through and no more', async () => {
  const tab = await h.script(`tool('get_cart')`);
  await h.addRules({ id: 'slow', when: { rate: { calls: 2, seconds: 3600 } }, verdict: 'deny' });
  await tab.call('get_cart');
  await tab.call('get_cart');
  expect(await tab.call('get_cart')).toMatchObject({ status: 'POLICY_DENIED', reason_code: 'rate_rule' });
  expect(await tab.runs()).toHaveLength(2);
});

test('a thousand rules can be searched, and neither they nor the form have accessibility faults', async () => {
  const rules = Array.from({ length: 1000 }, (_, n) => ({ id: `r${n}`, scope: { tools: [`t_${n}`] }, verdict: 'ask' }));
  await h.addRules(...rules);
  await control('searchbox', 'Search 1,000 rules').fill('t_123');
  await expect.poll(shown).toMatch(/Found: 1\s+Ask before t_123/);
  await panel.evaluate(axe.source);
  const faults = () => panel.evaluate(async () => (await window.axe.run()).violations.map(({ id }) => id));
  expect(await faults()).toEqual([]);
  await press('Edit');
  await choose('Hatchway finds something');
  expect(await faults()).toEqual([]);
});
