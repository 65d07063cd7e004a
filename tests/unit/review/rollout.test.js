import { expect, test, vi } from 'vitest';
import { figuresOf } from '../../../src/review/figures';
import { lapses, shortfalls } from '../../../src/review/rollout';
import { rolloutHandlers } from '../../../src/worker/rulebook/rollout';
import { openRulebook } from '../../../src/worker/rulebook/rulebook';
import { decision } from '../log/drafts';
import { freshLog, times } from '../log/support';
import { answerTo, balancedWith, denyAbove, draftsOf, payments } from './support';

const host = {
  isIncognito: false,
  isInstalledByAdmin: async () => false,
  readManaged: async () => ({}),
  readLocal: async () => undefined,
  writeLocal: async () => {},
  onManagedChange() {},
  onLocalChange() {},
};
const CLEAN = [...payments('rejected', 500, 600, 700, 800, 900), ...payments('approved', 10, 20, 30, 40, 50)];

async function worker(calls) {
  const { db, log } = freshLog();
  const rulebook = await openRulebook({ db, log, host });
  await Promise.all(draftsOf(calls).map((draft) => log.append(draft)));
  const handlers = rolloutHandlers({ db, log, rulebook });
  const confirm = vi.fn(async () => undefined);
  const version = () => rulebook.policy().own.version;
  const command = (type, fields) => handlers[type]({ type, basedOn: version(), ...fields }, confirm);
  return {
    ...{ db, log, rulebook, confirm, version, command },
    start: (rule = denyAbove(100)) => command('start_rollout', { rule }),
    move: (step, fields) => command('move_rule', { id: 'large', step, ...fields }),
    rule: () => rulebook.policy().own.ruleset.rules.find(({ id }) => id === 'large'),
  };
}

const figures = (truePositives, falsePositives, falseNegatives, trueNegatives) =>
  figuresOf({ truePositives, falsePositives, falseNegatives, trueNegatives });

test.each([
  ['warn', [4, 1, 4, 0], []],
  ['warn', [79, 21, 0, 0], ['precision']],
  ['warn', [49, 0, 51, 0], ['recall']],
  ['warn', [4, 0, 0, 0], ['labelled']],
  ['warn', [0, 0, 0, 9], ['precision', 'recall']],
  ['block', [8, 0, 2, 0], []],
  ['block', [79, 0, 21, 0], ['recall']],
  ['block', [99, 1, 0, 0], ['falsePositives']],
  ['block', [9, 0, 0, 0], ['labelled']],
])('to %s, the matrix %j falls short in %j', (stage, matrix, measures) => {
  expect(shortfalls(stage, figures(...matrix)).map(({ measure }) => measure)).toEqual(measures);
});

test('a live rule is flagged when its figures fall, but not when its labels are pruned', () => {
  expect(lapses('block', figures(50, 1, 0, 0))).toHaveLength(1);
  expect(lapses('block', figures(0, 0, 0, 0))).toEqual([]);
  expect(lapses('shadow', figures(1, 9, 9, 0))).toEqual([]);
});

test('a rule goes up and down one stage at a time, and every step is logged', async () => {
  const { db, start, move, rule } = await worker(CLEAN);
  await start({ ...denyAbove(100), stage: 'block' });
  const stages = [rule().stage];
  for (const step of ['promote', 'promote', 'roll_back', 'pause', 'resume', 'roll_back', 'roll_back']) {
    await move(step);
    stages.push(rule()?.stage);
  }
  expect(stages).toEqual(['shadow', 'warn', 'block', 'warn', 'paused', 'warn', 'shadow', undefined]);
  const logged = (await db.events.toArray()).filter(({ name }) => name === 'rollout').map(({ value }) => value);
  expect(logged.map(({ to }) => to)).toEqual(['shadow', 'warn', 'block', 'warn', 'paused', 'warn', 'shadow', 'draft']);
  expect(logged[2]).toMatchObject({ rule: 'large', from: 'warn', figures: { labelled: 10, precision: 1, recall: 1 } });
});

test('too few labels refuse even a trial', async () => {
  const { start, rule } = await worker(payments('rejected', 500, 600));
  await expect(start()).rejects.toThrow('needs 3 labelled calls (it has 2)');
  expect(rule()).toBeUndefined();
});

test('each promotion replays afresh, so a label given since the last one stops it', async () => {
  const { log, start, move, rule } = await worker(CLEAN);
  await start();
  await move('promote');
  await log.append(answerTo(1, 'fine'));
  await expect(move('promote')).rejects.toThrow('95% precision (it has 80%) and to stop no call that you wanted');
  expect(rule().stage).toBe('warn');
});

test('of two promotions from one version, one fails', async () => {
  const { start, move, rule } = await worker(CLEAN);
  await start();
  const [first, second] = await Promise.allSettled([move('promote'), move('promote')]);
  expect([first.status, second.reason.code, rule().stage]).toEqual(['fulfilled', 'conflict', 'warn']);
  await expect(move('pause', { basedOn: 'older' })).rejects.toMatchObject({ code: 'conflict' });
});

test('an edit made while a promotion replays is kept, and the promotion fails', async () => {
  const { rulebook, version, confirm, start, rule } = await worker([...CLEAN, ...times(600, () => ({ risk: 'READ' }))]);
  const promotion = start().catch((error) => error);
  const edited = await rulebook.publish(balancedWith({ id: 'other', verdict: 'warn' }), version(), 'edit', confirm);
  expect([(await promotion).code, version(), rule()]).toEqual(['conflict', edited.version, undefined]);
});

test('pausing a live rule needs no labels, and does need the passkey', async () => {
  const { rulebook, version, confirm, move, rule } = await worker([]);
  await rulebook.publish(balancedWith({ ...denyAbove(100), stage: 'block' }), version(), 'edit', confirm);
  confirm.mockRejectedValueOnce(new Error('passkey required'));
  await expect(move('pause')).rejects.toThrow('passkey required');
  expect(rule().stage).toBe('block');
  await move('pause');
  expect(rule().stage).toBe('paused');
});

test.each([undefined, 'shadow', 'warn', 'block'])('a rule at the stage %s resumes just as it was', async (stage) => {
  const { rulebook, version, confirm, move } = await worker([]);
  await rulebook.publish(balancedWith({ ...denyAbove(100), ...(stage && { stage }) }), version(), 'edit', confirm);
  const before = version();
  await move('pause');
  await move('resume');
  expect(version()).toBe(before);
});

test("a new threshold must meet the bar of the rule's stage", async () => {
  const { start, move, command, rule } = await worker(CLEAN);
  const tune = (value, kind = 'amount') => command('tune_rule', { id: 'large', threshold: { kind, index: 0 }, value });
  await start();
  await move('promote');
  await expect(tune(15)).rejects.toMatchObject({ code: 'not_earned' });
  await expect(tune(15, 'argument')).rejects.toThrow('no such threshold');
  await expect(tune(15, 'confidence')).rejects.toMatchObject({ code: 'invalid_rule' });
  await tune(300);
  expect(rule()).toEqual({ ...denyAbove(300), stage: 'warn' });
});

test('a step that makes no sense is refused with its cause', async () => {
  const { start, move } = await worker(CLEAN);
  await expect(move('promote')).rejects.toMatchObject({ code: 'no_such_rule' });
  await expect(start({ id: 'large' })).rejects.toMatchObject({ code: 'invalid_rule' });
  await expect(start({ id: 'large', verdict: 'allow' })).rejects.toThrow('asks or denies');
  await expect(start({ ...denyAbove(100), id: 'risky-call' })).rejects.toThrow('already');
  await start();
  await expect(move('resume')).rejects.toMatchObject({ code: 'invalid_step' });
});

test('calls are logged while a promotion replays, and a label given meanwhile counts', async () => {
  const { log, start } = await worker([...CLEAN, ...times(600, () => ({ risk: 'READ' }))]);
  const order = [];
  const promotion = start().finally(() => order.push('promoted'));
  await log.append(decision());
  await log.append(answerTo(1, 'fine'));
  order.push('logged');
  expect((await promotion).figures.falsePositives).toBe(1);
  expect(order).toEqual(['logged', 'promoted']);
});
