import type { Assertion } from '../../protocol/assertion';
import { siteOf } from '../../protocol/site';
import type { Database } from '../../store/database';
import type { AuditEvent } from '../format/event';
import { isOfSite, sitesOf } from '../format/event-sites';
import type { Keeping } from '../format/keeping';
import { type DefinitionKey, distinctDefinitions } from '../format/names';
import type { Block } from '../store/block';
import { bytesBySite, overviewer } from '../store/overview';
import { type Removal, removeEvents } from '../store/removal';
import type { Log } from '../store/writer';

export type PruningDeps = {
  db: Database;
  log: Log;
  /** The digests of the stored definitions that are still needed, though no event may name them: pinned or live ones. */
  definitionsInUse(): Promise<Iterable<string>>;
  /** The seq up to which a collector has the log. Without one, `Infinity`. */
  forwarded?(): number;
};

/** An erasure is one act, so it is one commit and one event unless calls would wait for it for seconds. */
const ERASED_PER_COMMIT = 50_000;
const DAY = 86_400_000;
export const MEGABYTE = 1024 * 1024;
/** A site over its budget is cut to this share of it, so that its next call does not start another removal. */
const AFTER_PRUNING = 0.9;

/** Events that a collector has yet to get stay this many days longer, and up to this many times a site's budget. */
const GRACE = { days: 30, budgets: 2 };

export async function prune(deps: PruningDeps, keeping: Keeping, now: number, leastDays?: number): Promise<void> {
  const overview = overviewer(deps.db, { isExact: true });
  const forwarded = deps.forwarded?.() ?? Infinity;
  if (keeping.days !== null) await remove(deps, byAge((await overview()).blocks, now - keeping.days * DAY, forwarded));
  const { blocks } = await overview();
  const budget = keeping.siteMegabytes * MEGABYTE;
  // A site's size must not be a way round an admin's least retention.
  const cutoff = leastDays ? now - leastDays * DAY : Infinity;
  for (const [site, bytes] of bytesBySite(blocks)) {
    if (bytes <= budget) continue;
    const bound = budget * GRACE.budgets;
    const excess = { sent: bytes - budget * AFTER_PRUNING, unsent: bytes > bound ? bytes - bound * AFTER_PRUNING : 0 };
    await remove(deps, byBudget(blocks, site, excess, forwarded, cutoff));
  }
}

/** Removes what happened on a site or in its frames, and its definitions. Gives the number of events. */
export async function erase(deps: PruningDeps, site: string, assertion?: Assertion): Promise<number> {
  const { db } = deps;
  const { blocks } = await overviewer(db)();
  const count = await remove(deps, {
    reason: { cause: 'erasure', site, assertion },
    blocks: blocks.filter((block) => block.names.includes(site)).map((block) => block.index),
    isDoomed: (event) => isSiteData(event) && isOfSite(event, site),
    eventsPerCommit: ERASED_PER_COMMIT,
  });
  const keys = await db.definitions.toCollection().primaryKeys();
  await db.definitions.bulkDelete(keys.filter(([, origin]) => siteOf(origin) === site));
  return count;
}

/** The record of a removal is the person's, so neither a site's flood nor a second erasure takes it. */
function isSiteData(event: AuditEvent): boolean {
  return event.kind !== 'removal';
}

function byAge(blocks: Block[], cutoff: number, forwarded: number): Removal {
  return {
    reason: { cause: 'age' },
    blocks: blocks.filter((block) => block.earliest < cutoff).map((block) => block.index),
    isDoomed: ({ time, seq }) => Date.parse(time) < (seq > forwarded ? cutoff - GRACE.days * DAY : cutoff),
  };
}

function byBudget(
  blocks: Block[],
  site: string,
  excess: { sent: number; unsent: number },
  forwarded: number,
  cutoff: number,
): Removal {
  const oldest: number[] = [];
  let found = 0;
  for (const block of blocks) {
    const bytes = block.bytes.find(([name]) => name === site)?.[1];
    if (bytes && found < excess.sent && block.earliest < cutoff) oldest.push(block.index);
    found += bytes ?? 0;
  }
  let freed = 0;
  return {
    reason: { cause: 'budget', site },
    blocks: oldest,
    isDoomed(event, bytes) {
      const wanted = event.seq > forwarded ? excess.unsent : excess.sent;
      if (freed >= wanted || !isSiteData(event) || sitesOf(event).top !== site) return false;
      if (Date.parse(event.time) >= cutoff) return false;
      freed += bytes;
      return true;
    },
  };
}

async function remove(deps: PruningDeps, removal: Removal): Promise<number> {
  const { count, definitions } = await removeEvents(deps.db, deps.log, { ...removal, forwarded: deps.forwarded?.() });
  if (definitions.length > 0) await dropUnneeded(deps, definitions);
  return count;
}

async function dropUnneeded({ db, definitionsInUse }: PruningDeps, candidates: DefinitionKey[]): Promise<void> {
  const unneeded = new Map(candidates.map((key) => [key.join(' '), key]));
  const spare = (keys: DefinitionKey[]) => {
    for (const key of keys) unneeded.delete(key.join(' '));
  };
  await db.blockDefinitions.each((block) => spare(block.keys));
  spare(distinctDefinitions((await overviewer(db)()).tail));
  const inUse = new Set(await definitionsInUse());
  await db.definitions.bulkDelete([...unneeded.values()].filter(([digest]) => !inUse.has(digest)));
}
