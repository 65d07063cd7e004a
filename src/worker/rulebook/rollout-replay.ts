import { browser } from 'wxt/browser';
import { headSeq } from '../../log/store/events';
import type { Policy } from '../../policy/policy';
import type { Rule } from '../../policy/rule';
import type { Figures } from '../../review/figures';
import { Replay } from '../../review/replay';
import { ruleJudge } from '../../review/rule-judge';
import type { Database } from '../../store/database';

/** A read holds back the log's writer, and so every call. Small reads keep that wait to a few milliseconds. */
const EVENTS_PER_READ = 128;
const KEEP_AWAKE_MS = 20_000;

/** `through` is the seq of the last event that the figures take in. */
export type FreshReplay = { figures: Figures; through: number };

export async function replayFresh(db: Database, policy: Policy, rule: Rule): Promise<FreshReplay> {
  const replay = new Replay(ruleJudge(policy, rule));
  let through = 0;

  async function readTo(head: number): Promise<void> {
    while (through < head) {
      const events = await db.events.where('seq').between(through, head, false, true).limit(EVENTS_PER_READ).toArray();
      replay.add(events);
      through = events.at(-1)?.seq ?? head;
    }
  }

  // Reading the database does not count as activity, and the browser stops a worker after 30 idle seconds.
  const keepAwake = setInterval(() => browser.runtime.getPlatformInfo(), KEEP_AWAKE_MS);
  try {
    await readTo(await headSeq(db));
    // A long replay must not miss the labels that were given while it ran.
    await readTo(await headSeq(db));
  } finally {
    clearInterval(keepAwake);
  }
  return { figures: replay.result().figures, through };
}
