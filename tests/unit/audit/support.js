import 'fake-indexeddb/auto';
import { onTestFinished } from 'vitest';
import { openDatabase } from '../../../src/store/database';
import { openLog } from '../../../src/store/log/writer';

export const START = Date.parse('2026-03-01T12:00:00Z');

/** An empty log whose clock the test sets. */
export function freshLog() {
  const db = openDatabase(crypto.randomUUID());
  const clock = { now: START };
  onTestFinished(() => db.delete());
  return { db, clock, log: openLog(db, () => clock.now) };
}
