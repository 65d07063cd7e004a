import type { Locks } from '../../protocol/team';
import { puttingSetting } from '../../store/settings';
import { createTurns } from '../../store/turns';
import { CommandError, type Handlers } from '../../worker/commands';
import type { AuditEvent } from '../format/event';
import { type Keeping, keepsLess } from '../format/keeping';
import { keepingInForce, mayErase, mayKeep } from '../format/locks';
import { CHECKPOINT_EVERY, signCheckpoint } from '../format/signing';
import { BLOCK_SIZE } from '../store/block-seqs';
import { announceChange } from '../store/changes';
import { installKey } from '../store/install-key';
import { KEEPING, readKeeping } from '../store/keeping';
import { readLogState } from '../store/log-state';
import type { PruningDeps } from './pruning';

export type UpkeepDeps = PruningDeps & {
  now(): number;
  locks(): Locks;
  /** Drops all else that is known of a site, such as pins and grants. It runs first, so what it logs is erased too. */
  forgetSite(site: string): Promise<void>;
};

export type Upkeep = {
  /** The person's choice, raised to what an admin demands. */
  keeping(): Keeping;
  /** Applies retention and budgets. For an alarm, about once an hour. It never rejects. */
  sweep(): Promise<void>;
  /** Makes anew the summaries that an earlier version left. It never rejects, and a sweep takes up what it left undone. */
  renew(): Promise<void>;
  /** Resolves when the work that commits have caused so far is done. */
  settled(): Promise<void>;
  handlers: Handlers<'set_keeping' | 'erase_site' | 'label_call'>;
};

const ANNOUNCE_MS = 250;
/** Between alarms, a sweep follows each time that the log has grown by this share of one site's budget. */
const GROWTH_PER_SWEEP = 0.1;

const warn = (error: unknown) => console.warn('Upkeep of the log failed.', error);

/** Does all for the log that a call need not wait for: checkpoints, summaries, pruning. */
export async function openUpkeep(deps: UpkeepDeps): Promise<Upkeep> {
  const { db, log } = deps;
  let chosen = await readKeeping(db);
  const keeping = () => keepingInForce(chosen, deps.locks());
  /** Summaries and removals rewrite the same rows, so they take turns. */
  const inTurn = createTurns();
  let growth = 0;
  let isAnnouncing = false;
  let renewing: Promise<void> | undefined;

  /** What fails is tried again with the next block or sweep. */
  function attempt(work: () => Promise<void>): Promise<void> {
    return inTurn(work).catch(warn);
  }

  async function tidy(isSweep: boolean): Promise<void> {
    const { summarizeFullBlocks, prune, MEGABYTE } = await import('./chores');
    growth += await summarizeFullBlocks(db);
    if (!isSweep && growth < keeping().siteMegabytes * MEGABYTE * GROWTH_PER_SWEEP) return;
    growth = 0;
    await prune(deps, keeping(), deps.now(), deps.locks().leastDays);
  }

  /** One block at a turn, so that no checkpoint or erasure waits for a long log. */
  async function renewSummaries(): Promise<void> {
    if ((await readLogState(db)).summarized === 0) return;
    const { outdatedBlocks, renewSummary, noteRenewed } = await import('./chores');
    const outdated = await outdatedBlocks(db);
    if (!outdated) return;
    for (const index of outdated) await inTurn(() => renewSummary(db, index));
    await inTurn(() => noteRenewed(db));
    announceChange();
  }

  function renew(): Promise<void> {
    renewing ??= renewSummaries()
      .catch(warn)
      .finally(() => (renewing = undefined));
    return renewing;
  }

  function sweep(): Promise<void> {
    attempt(() => tidy(true)).then(renew);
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
      if (!mayKeep(value, chosen, deps.locks()))
        throw new CommandError('managed', 'Your organisation does not let the log keep less.');
      const assertion = keepsLess(value, keeping()) ? await confirm() : undefined;
      const options = { durable: true, alongside: puttingSetting(KEEPING, value) };
      await log.append({ kind: 'setting', name: KEEPING, value, assertion }, options);
      chosen = value;
      await sweep();
    },
    async erase_site({ site }, confirm) {
      if (!mayErase(deps.locks()))
        throw new CommandError('managed', 'Your organisation does not let you erase a site.');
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

  return { keeping, sweep, renew, settled: () => inTurn(async () => {}), handlers };
}
