import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { main } from '../../../src/cli/main';
import { preset } from '../../../src/policy/presets';
import { versioned } from '../../../src/policy/ruleset';
import { exportText, keptLog } from '../audit/support';
import { balancedWith, denyAbove, draftsOf, payments } from './support';

const CALLS = [...payments('rejected', 500, 600), ...payments('approved', 10, 700)];
const RULES = JSON.stringify(balancedWith(denyAbove(100)));

async function exported(calls, managed) {
  const { db, add } = await keptLog();
  if (managed) await db.rulesets.put(managed);
  await add(...draftsOf(calls));
  return exportText(db);
}

async function run(texts, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), 'hatchway-replay-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const paths = texts.map((_, index) => join(folder, `${index}.json`));
  for (const [index, path] of paths.entries()) writeFileSync(path, texts[index]);
  let output = '';
  const spies = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, 'write').mockImplementation((text) => {
      output += text;
    }),
  );
  const code = await main(['replay', ...paths, ...flags]);
  for (const spy of spies) spy.mockRestore();
  return { code, output };
}

test('replay prints the changes and the figures', async () => {
  const file = await exported(CALLS);
  const { code, output } = await run([file, RULES]);
  expect(code).toBe(0);
  expect(output).toContain('3 of 4 calls would change');
  expect(output).toMatch(/#7 +ask -> deny +pay on https:\/\/www.shop.example \(rule large, wanted\)/);
  expect(JSON.parse((await run([file, RULES], '--json')).output)).toMatchObject({
    intact: true,
    prompts: { saved: 3, added: 0 },
    figures: { precision: 0.5, recall: 1 },
  });
});

test('an edited export gets no figures', async () => {
  const file = (await exported(CALLS)).replace('"amount":500', '"amount":5');
  const { code, output } = await run([file, RULES], '--json');
  expect([code, Object.keys(JSON.parse(output))]).toEqual([1, ['intact', 'problem']]);
});

test('a call that was under a managed policy is replayed under it', async () => {
  const managed = versioned(preset());
  const file = await exported([{ logged: { managed_ruleset: managed.version } }, {}], managed);
  const { output } = await run([file, JSON.stringify(preset('observe'))], '--json');
  expect(JSON.parse(output).changes.map(({ seq }) => seq)).toEqual([2]);
});

test('a tool name cannot write to the terminal', async () => {
  const { output } = await run([await exported([{ tool: 'pay\u001b[2J' }]), JSON.stringify(preset('observe'))]);
  expect(output).toContain('pay\\u001b[2J');
});

test('a missing argument, and files in the wrong order, are named', async () => {
  const file = await exported(CALLS);
  expect(await run([file])).toMatchObject({ code: 2, output: expect.stringContaining('then a ruleset') });
  expect(await run([RULES, file])).toMatchObject({ code: 1, output: expect.stringContaining('another kind of file') });
});
