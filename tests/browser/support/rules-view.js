import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, expect } from 'vitest';
import { preset } from '../../../src/policy/presets';
import { clickLocated } from './aim';

/** The text of the Rules view as a person sees it. */
export function shownRules(panel) {
  // biome-ignore lint/performance/useDomNodeTextContent: text that is hidden must not count
  return panel.$eval('#view-rules', (view) => view.innerText);
}

/** Starts each test in the Rules view, under Balanced, and gives the ways to use it. */
export function useRulesView(h) {
  const folder = mkdtempSync(join(tmpdir(), 'hatchway-rules-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  let panel;
  const control = (role, name) => panel.locator(`::-p-aria([role="${role}"][name="${name}"])`);
  const shown = () => shownRules(panel);

  async function publish(ruleset) {
    await h.command({ type: 'publish_ruleset', ruleset, basedOn: (await h.ownRules()).version, cause: 'edit' });
  }

  beforeEach(async () => {
    panel = await h.panel();
    await expect.poll(h.state).toBeDefined();
    await publish(preset());
    // Reloading drops whatever the last test left open.
    await panel.reload();
    await control('tab', 'Rules').click();
    await expect.poll(shown).toContain('Your rules');
  });

  return {
    ...{ folder, control, shown, publish },
    press: (name) => clickLocated(control('button', name)),
    /** Puppeteer's own `fill` empties a field with no event, so that the view's next drawing puts the old text back. */
    async fill(name, value) {
      const field = await control('textbox', name).setWaitForEnabled(true).waitHandle();
      await field.focus();
      await field.evaluate((element) => element.select());
      await field.press('Backspace');
      await field.type(value);
    },
    choose: (text) => clickLocated(panel.locator(`#view-rules ::-p-text("${text}")`)),
    async upload(contents) {
      const file = join(folder, 'upload.json');
      writeFileSync(file, contents);
      await (await panel.waitForSelector('#view-rules input[type="file"]')).uploadFile(file);
    },
  };
}
