import { rulesetSchema } from '../../policy/ruleset-schema';
import { isObject } from '../../protocol/json';
import { type Database, type DefinitionRow, openDatabase } from '../../store/database';
import type { RulesetRow } from '../../store/rulesets';
import type { Batch } from '../format/verify/contents';
import { type Verification, verifyExport } from '../format/verify/verify-export';
import { claimReviewCopy, dropAbandonedReviews } from './review-copies';
import { summarizeFullBlocks } from './summaries';

/** Someone else's export, in a database of its own. Pass `db` to `openReader`. */
export type Review = {
  /** If the export is not intact, `db` holds those of its events that could be read, and proves nothing. */
  verification: Verification;
  db: Database;
  /** Deletes the copy. */
  close(): Promise<void>;
};

/** Verifies an export while it copies it. `onProgress` gets the bytes read so far. A cancelled import leaves nothing. */
export async function importForReview(
  stream: AsyncIterable<Uint8Array>,
  onProgress?: (bytes: number) => void,
  signal?: AbortSignal,
): Promise<Review> {
  await dropAbandonedReviews();
  const { name, release } = await claimReviewCopy();
  const db = openDatabase(name);
  const close = () => db.delete().finally(release);
  try {
    const onBatch = async (batch: Batch) => {
      await store(db, batch);
      await summarizeFullBlocks(db, signal);
    };
    return { verification: await verifyExport(stream, { onBatch, onProgress, signal }), db, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function store(db: Database, { events, rulesets, definitions }: Batch): Promise<void> {
  await Promise.all([
    db.events.bulkPut(events),
    db.rulesets.bulkPut(rulesets.flatMap(rulesetRows)),
    db.definitions.bulkPut(definitions.filter(isShowable)),
  ]);
}

function rulesetRows(item: Batch['rulesets'][number]): RulesetRow[] {
  if ('error' in item) return [item];
  const ruleset = rulesetSchema.safeParse(item.ruleset).data;
  return ruleset ? [{ version: item.version, ruleset }] : [];
}

/** Of a stranger's definition, a view may rely on these two members only. */
function isShowable(row: Batch['definitions'][number]): row is typeof row & DefinitionRow {
  const { definition } = row;
  return isObject(definition) && typeof definition.name === 'string' && typeof definition.description === 'string';
}
