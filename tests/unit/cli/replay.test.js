import { expect, test } from 'vitest';
import { preset } from '../../../src/policy/presets';
import { versioned } from '../../../src/policy/ruleset';
import { exportText, keptLog } from '../log/support';
import { balancedWith, denyAbove, draftsOf, payments } from '../review/support';
import { hatchway, saved } from './support';

const CALLS = [...payments('rejected', 500, 600), ...payments('approved', 10, 700)];
const RULES = JSON.stringify(balancedWith(denyAbove(100)));

async function exported(calls, managed) {
  const { db, add } = await keptLog();
  if (managed) await db.rulesets.put(managed);
  await add(...draftsOf(calls));
  return exportText(db);
}

const replay = (texts, ...flags) => hatchway('replay', ...texts.map(saved), ...flags);

test('replay prints the changes and the figures', async () => {
  const file = await exported(CALLS);
  const { code, stdout } = await replay([file, RULES]);
  expect(code).toBe(0);
  expect(stdout).toContain('3 of 4 calls would change');
  expect(stdout).toMatch(/#7 +ask -> deny +pay on https:\/\/www.shop.example \(rule large, wanted\)/);
  expect(JSON.parse((await replay([file, RULES], '--json')).stdout)).toMatchObject({
    intact: true,
    prompts: { saved: 3, added: 0 },
    figures: { precision: 0.5, recall: 1 },
  });
});

test('an edited export gets no figures', async () => {
  const file = (await exported(CALLS)).replace('"amount":500', '"amount":5');
  const { code, stdout } = await replay([file, RULES], '--json');
  expect([code, Object.keys(JSON.parse(stdout))]).toEqual([1, ['intact', 'problem']]);
});

test('a call that was under a managed policy is replayed under it', async () => {
  const managed = versioned(preset());
  const file = await exported([{ logged: { managed_ruleset: managed.version } }, {}], managed);
  const { stdout } = await replay([file, JSON.stringify(preset('observe'))], '--json');
  expect(JSON.parse(stdout).changes.map(({ seq }) => seq)).toEqual([2]);
});

test('a tool name cannot write to the terminal', async () => {
  const { stdout } = await replay([await exported([{ tool: 'pay\u001b[2J' }]), JSON.stringify(preset('observe'))]);
  expect(stdout).toContain('pay\\u001b[2J');
});

test('a missing argument, and files in the wrong order, are named', async () => {
  const file = await exported(CALLS);
  expect(await replay([file])).toMatchObject({ code: 2, stderr: expect.stringContaining('then a ruleset') });
  expect(await replay([RULES, file])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('another kind of file'),
  });
});
