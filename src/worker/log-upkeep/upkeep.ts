import type { AuditEvent } from '../../audit/event';
import { type Keeping, keepsLess } from '../../audit/keeping';
import { CHECKPOINT_EVERY, signCheckpoint } from '../../audit/signing';
import { BLOCK_SIZE } from '../../store/log/block';
import { announceChange } from '../../store/log/changes';
import { installKey } from '../../store/log/install-key';
import { KEEPING, readKeeping } from '../../store/log/keeping';
import { puttingSetting } from '../../store/settings';
import { createTurns } from '../../store/turns';
import { CommandError, type Handlers } from '../commands';
import type { PruningDeps } from './pruning';

export type UpkeepDeps = PruningDeps & {
  now(): number;
  /** Drops all else that is known of a site, such as pins and grants. It runs first, so what it logs is erased too. */
  forgetSite(site: string): Promise<void>;
};

export type Upkeep = {
  keeping(): Keeping;
  /** Applies retention and budgets. For an alarm, about once an hour. It never rejects. */
  sweep(): Promise<void>;
  /** Resolves when the work that commits have caused so far is done. */
  settled(): Promise<void>;
  handlers: Handlers<'set_keeping' | 'erase_site' | 'label_call'>;
};

const ANNOUNCE_MS = 250;
/** Between alarms, a sweep follows each time that the log has grown by this share of one site's budget. */
const GROWTH_PER_SWEEP = 0.1;

/** Does all for the log that a call need not wait for: checkpoints, summaries, pruning. */
export async function openUpkeep(deps: UpkeepDeps): Promise<Upkeep> {
  const { db, log } = deps;
  let keeping = await readKeeping(db);
  /** Summaries and removals rewrite the same rows, so they take turns. */
  const inTurn = createTurns();
  let growth = 0;
  let isAnnouncing = false;

  /** What fails is tried again with the next block or sweep. */
  function attempt(work: () => Promise<void>): Promise<void> {
    return inTurn(work).catch((error) => console.warn('Upkeep of the log failed.', error));
  }

  async function tidy(isSweep: boolean): Promise<void> {
    const { summarizeFullBlocks, prune, MEGABYTE } = await import('./chores');
    growth += await summarizeFullBlocks(db);
    if (!isSweep && growth < keeping.siteMegabytes * MEGABYTE * GROWTH_PER_SWEEP) return;
    growth = 0;
    await prune(deps, keeping, deps.now());
  }

  function sweep(): Promise<void> {
    attempt(() => tidy(true));
    return attempt(async () => (await import('./chores')).dropAbandonedReviews());
  }

  /** It signs the hash that the worker computed, not one read back from a disk on which it may have been changed. */
  async function checkpoint(event: AuditEvent): Promise<void> {
    await db.checkpoints.put(await signCheckpoint(await installKey(db), event));
  }

  log.onCommit((events) => {
    for (const event of events) {
      if (event.seq % CHECKPOINT_EVERY === 0) attempt(() => checkpoint(event));
      if (event.seq % BLOCK_SIZE === 0) attempt(() => tidy(false));
    }
    if (isAnnouncing) return;
    isAnnouncing = true;
    setTimeout(() => {
      isAnnouncing = false;
      announceChange();
    }, ANNOUNCE_MS);
  });

  const handlers: Upkeep['handlers'] = {
    async set_keeping({ keeping: value }, confirm) {
      const assertion = keepsLess(value, keeping) ? await confirm() : undefined;
      const options = { durable: true, alongside: puttingSetting(KEEPING, value) };
      await log.append({ kind: 'setting', name: KEEPING, value, assertion }, options);
      keeping = value;
      await sweep();
    },
    async erase_site({ site }, confirm) {
      const { erase } = await import('./chores');
      const assertion = await confirm();
      await deps.forgetSite(site);
      return { removed: await inTurn(() => erase(deps, site, assertion)) };
    },
    async label_call({ call, label }) {
      const decision = await db.events.get(call);
      if (decision?.kind !== 'decision') throw new CommandError('no_such_call', 'That call is not in the log.');
      const { origin, top_origin, tool } = decision;
      await log.append({ kind: 'label', call, label, origin, top_origin, tool });
    },
  };

  return { keeping: () => keeping, sweep, settled: () => inTurn(async () => {}), handlers };
}
