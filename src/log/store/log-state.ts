import type { Database } from '../../store/database';
import type { UnfinishedCall } from '../format/unfinished';

export const LOG_STATE = 'state';

export type LogState = {
  /** Every block up to this seq has its summary. */
  summarized: number;
  /** As of `summarized`. */
  unfinished: UnfinishedCall[];
  /** How many events have ever been removed. */
  removed: number;
  /** The `SUMMARY_VERSION` of the summaries, once all of them have one and the same. */
  version?: string;
};

export async function readLogState(db: Database): Promise<LogState> {
  return (await db.logState.get(LOG_STATE)) ?? { summarized: 0, unfinished: [], removed: 0 };
}
