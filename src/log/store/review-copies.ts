import { Dexie } from 'dexie';

const PREFIX = 'hatchway-review-';

/** A database name that is this page's until it calls `release` or closes. */
export function claimReviewCopy(): Promise<{ name: string; release(): void }> {
  const name = PREFIX + crypto.randomUUID();
  const locks = globalThis.navigator?.locks;
  if (!locks) return Promise.resolve({ name, release() {} });
  return new Promise((claimed, failed) => {
    locks.request(name, () => new Promise<void>((release) => claimed({ name, release }))).catch(failed);
  });
}

/** Deletes the copies of pages that were closed without `close`. An open page holds a lock named like its copy. */
export async function dropAbandonedReviews(): Promise<void> {
  const locks = globalThis.navigator?.locks;
  if (!locks) return;
  for (const { name } of await indexedDB.databases()) {
    if (name?.startsWith(PREFIX))
      await locks.request(name, { ifAvailable: true }, (lock) => lock && Dexie.delete(name));
  }
}
