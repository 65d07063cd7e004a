import { afterEach, describe, expect, test, vi } from 'vitest';
import { withSiteBlocked } from '../../../src/policy/edits';
import { preset } from '../../../src/policy/presets';
import { versioned } from '../../../src/policy/ruleset';
import { readHistory } from '../../../src/store/rulesets';
import { ruleHandlers } from '../../../src/worker/rulebook/handlers';
import { SETTLING_MS } from '../../../src/worker/rulebook/managed';
import { openRulebook } from '../../../src/worker/rulebook/rulebook';
import { freshLog } from '../log/support';
import { ruleset, SHOP } from './support';

const BALANCED = versioned(preset()).version;
const TEAM = ruleset([{ id: 'team', verdict: 'ask' }]);
const unconfirmed = async () => undefined;

/** What the workers of one browser profile share. */
function profile(managed = {}) {
  const local = {};
  const listeners = { managed: [], local: [] };
  const host = {
    isIncognito: false,
    isInstalledByAdmin: async () => false,
    readManaged: async () => shared.managed,
    readLocal: async (key) => local[key],
    async writeLocal(values) {
      Object.assign(local, structuredClone(values));
      for (const listener of listeners.local) listener();
    },
    onManagedChange: (listener) => listeners.managed.push(listener),
    onLocalChange: (_key, listener) => listeners.local.push(listener),
  };
  const shared = {
    managed,
    local,
    setManaged(values) {
      shared.managed = values;
      for (const listener of listeners.managed) listener();
    },
    async start({ db, log } = freshLog(), overrides = {}) {
      const rulebook = await openRulebook({ db, log, host: { ...host, ...overrides } });
      return { db, log, ...rulebook, handlers: ruleHandlers(rulebook, db) };
    },
  };
  return shared;
}

afterEach(() => vi.useRealTimers());

describe('publishing', () => {
  test('a new install has Balanced in force and stored', async () => {
    const { db, policy } = await profile().start();
    expect(policy().own.version).toBe(BALANCED);
    expect(await db.rulesets.get(BALANCED)).toEqual(policy().own);
  });

  test('a change is logged, announced and survives a restart', async () => {
    const shared = profile();
    const worker = await shared.start();
    const heard = vi.fn();
    worker.onChange(heard);
    const { version } = await worker.handlers.block_site({ origin: SHOP }, unconfirmed);
    expect(heard.mock.calls[0][0].own.version).toBe(version);
    expect(await worker.db.events.toArray()).toMatchObject([{ kind: 'ruleset', ruleset: version, previous: BALANCED }]);
    expect((await shared.start(worker)).policy().own.version).toBe(version);
  });

  test('of two edits based on one version, only the first is published', async () => {
    const { publish, policy } = await profile().start();
    const edits = ['A', 'B'].map((name) => publish({ ...preset(), name }, BALANCED, 'edit', unconfirmed));
    expect(await Promise.allSettled(edits)).toMatchObject([{ status: 'fulfilled' }, { reason: { code: 'conflict' } }]);
    expect(policy().own.ruleset.name).toBe('A');
  });

  test('concurrent amendments all take effect', async () => {
    const { handlers, policy } = await profile().start();
    await Promise.all(
      ['a', 'b'].map((tool) => handlers.set_tool_class({ origin: SHOP, tool, risk: 'READ' }, unconfirmed)),
    );
    await handlers.set_tool_class({ origin: SHOP, tool: 'a', risk: null }, unconfirmed);
    expect(policy().own.ruleset.classes).toEqual([{ origin: SHOP, tool: 'b', risk: 'READ' }]);
  });

  test('a rollback restores the very version and adds to the history', async () => {
    const { db, handlers, policy } = await profile().start();
    const { version } = await handlers.use_preset({ preset: 'strict', basedOn: BALANCED }, unconfirmed);
    await handlers.roll_back({ version: BALANCED, basedOn: version }, unconfirmed);
    expect(policy().own.version).toBe(BALANCED);
    expect((await readHistory(db, 9)).map(({ cause }) => cause)).toEqual(['rollback', 'preset', 'default']);
  });

  test('only a loosening needs the passkey, and its assertion is logged', async () => {
    const { db, publish, policy } = await profile().start();
    const refuse = () => Promise.reject(new Error('passkey'));
    const { version } = await publish(withSiteBlocked(preset(), SHOP), BALANCED, 'edit', refuse);
    await expect(publish(preset(), version, 'edit', refuse)).rejects.toThrow('passkey');
    expect(policy().own.version).toBe(version);
    await publish(preset(), version, 'edit', async (subjects) => ({ subjects }));
    expect((await db.events.toArray()).at(-1).assertion).toEqual({ subjects: [BALANCED] });
  });

  test('an invalid ruleset, or one that cannot be logged, changes nothing', async () => {
    const { db } = freshLog();
    const { publish, policy } = await profile().start({ db, log: { append: () => Promise.reject(new Error('full')) } });
    await expect(publish({ ...preset(), extra: 1 }, BALANCED, 'edit', unconfirmed)).rejects.toThrow('"extra"');
    await expect(publish(TEAM, BALANCED, 'edit', unconfirmed)).rejects.toThrow('full');
    expect(policy().own.version).toBe(BALANCED);
  });
});

describe('managed policy', () => {
  const team = { ruleset: JSON.stringify(TEAM) };

  test('it is stored under its version, and follows live changes', async () => {
    const shared = profile(team);
    const { db, policy } = await shared.start();
    expect(await db.rulesets.get(policy().managed.version)).toEqual(versioned(TEAM));
    shared.setManaged({ ruleset: '{' });
    await expect.poll(() => policy().managed.error).toContain('Line 1, column 2');
    shared.setManaged({});
    await expect.poll(() => policy().managed).toBeUndefined();
  });

  test('a required ruleset that the browser dropped is invalid', async () => {
    expect((await profile({ required: true }).start()).policy().managed.error).toContain('no "ruleset"');
  });

  test('an empty report at start lifts it only once the browser has had time to load', async () => {
    const shared = profile(team);
    const first = await shared.start();
    shared.managed = {};
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const { policy } = await shared.start(first);
    expect(policy().managed.ruleset).toEqual(TEAM);
    vi.advanceTimersByTime(SETTLING_MS);
    vi.useRealTimers();
    await expect.poll(() => policy().managed).toBeUndefined();
  });

  test('a forced install waits for it at its first start', async () => {
    const reports = [{}, {}, team];
    const host = { isInstalledByAdmin: async () => true, readManaged: async () => reports.shift() };
    expect((await profile().start(freshLog(), host)).policy().managed.ruleset).toEqual(TEAM);
  });

  test('it holds while the log fails, and is stored once the log works', async () => {
    const { db, log } = freshLog();
    const append = vi.fn(log.append).mockRejectedValueOnce(new Error('full'));
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const { policy } = await profile(team).start({ db, log: { append } });
    expect(policy().managed.ruleset).toEqual(TEAM);
    vi.runOnlyPendingTimers();
    vi.useRealTimers();
    await expect.poll(() => db.rulesets.get(policy().managed.version)).toBeDefined();
  });
});

describe("an admin's settings", () => {
  const SETTINGS = {
    lock_log: true,
    collector: 'https://otel.example/hush-path',
    collector_headers: 'Key: hush-value',
  };

  test('a change is announced and logged once, without the credential', async () => {
    const shared = profile();
    const worker = await shared.start();
    const heard = vi.fn();
    worker.onChange(heard);
    shared.setManaged(SETTINGS);
    await expect.poll(() => heard).toHaveBeenCalled();
    expect(worker.team().collector.headers).toEqual([['Key', 'hush-value']]);
    expect(worker.policy().managed).toBeUndefined();
    await shared.start(worker);
    const events = await worker.db.events.toArray();
    expect(events).toMatchObject([{ name: 'managed_settings', value: { collector: 'https://otel.example' } }]);
    expect(JSON.stringify([events, shared.local])).not.toContain('hush');
  });

  test('an invalid one makes the policy invalid until it is mended', async () => {
    const shared = profile({ ruleset: JSON.stringify(TEAM), least_retention_days: 0 });
    const { policy, db } = await shared.start();
    expect(policy().managed.error).toContain('"least_retention_days"');
    expect(await db.rulesets.get(policy().managed.version)).toEqual(policy().managed);
    shared.setManaged({ ruleset: JSON.stringify(TEAM) });
    await expect.poll(() => policy().managed.ruleset).toEqual(TEAM);
  });

  test('a lock outlasts an empty report at start, in incognito too', async () => {
    const shared = profile(SETTINGS);
    const first = await shared.start();
    shared.managed = {};
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const workers = [await shared.start(first), await shared.start(freshLog(), { isIncognito: true })];
    const locks = () => workers.map(({ team }) => team().isLogLocked);
    expect(locks()).toEqual([true, true]);
    vi.advanceTimersByTime(SETTLING_MS);
    vi.useRealTimers();
    await expect.poll(locks).toEqual([false, false]);
  });
});

test('incognito follows the regular rules, cannot change them, and writes nothing', async () => {
  const shared = profile();
  const regular = await shared.start();
  const first = await regular.handlers.use_preset({ preset: 'strict', basedOn: BALANCED }, unconfirmed);
  const writeLocal = vi.fn();
  const incognito = await shared.start(freshLog(), { isIncognito: true, writeLocal });
  expect(incognito.policy().own.version).toBe(first.version);
  const second = await regular.handlers.block_site({ origin: SHOP }, unconfirmed);
  await expect.poll(() => incognito.policy().own.version).toBe(second.version);
  await expect(incognito.publish(TEAM, second.version, 'edit', unconfirmed)).rejects.toThrow('regular window');
  expect(writeLocal).not.toHaveBeenCalled();
});
