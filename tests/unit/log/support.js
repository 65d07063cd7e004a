import 'fake-indexeddb/auto';
import { onTestFinished } from 'vitest';
import { verifyExport } from '../../../src/log/format/verify/verify-export';
import { exportLog } from '../../../src/log/store/export';
import { openLog } from '../../../src/log/store/writer';
import { openUpkeep } from '../../../src/log/upkeep/upkeep';
import { digestOf } from '../../../src/protocol/digest';
import { openDatabase } from '../../../src/store/database';

export const START = Date.parse('2026-03-01T12:00:00Z');

/** An empty log whose clock the test sets. */
export function freshLog() {
  const db = openDatabase(crypto.randomUUID());
  const clock = { now: START };
  onTestFinished(() => db.delete());
  return { db, clock, log: openLog(db, () => clock.now) };
}

/** A log with its upkeep, as the worker has it. `add` waits for the summaries and checkpoints too. */
export async function keptLog(deps) {
  const { db, clock, log } = freshLog();
  const upkeep = await openUpkeep({
    db,
    log,
    now: () => clock.now,
    locks: () => ({}),
    forgetSite: async () => {},
    definitionsInUse: async () => [],
    ...deps,
  });
  async function add(...drafts) {
    const seqs = await Promise.all(drafts.map((draft) => log.append(draft)));
    await upkeep.settled();
    return seqs;
  }
  const command = (type, fields, confirm = async () => undefined) =>
    upkeep.handlers[type]({ type, ...fields }, confirm);
  return { db, clock, log, upkeep, add, command };
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export async function exportText(db, options) {
  return (await exportLog(db, options)).text();
}

/** Verifies bytes, a text, or an export that was parsed and changed. */
export function verify(file, { chunkSize = 65_536, ...options } = {}) {
  const bytes = Buffer.from(typeof file === 'string' || file instanceof Uint8Array ? file : JSON.stringify(file));
  const chunks = times(Math.ceil(bytes.length / chunkSize), (n) => bytes.subarray(n * chunkSize, (n + 1) * chunkSize));
  return verifyExport(chunks, options);
}

/** What a careful forger does after an edit. */
export function rechain(events) {
  for (const [index, event] of events.entries()) {
    Object.assign(event, { seq: index + 1, prev: events[index - 1]?.hash ?? event.prev });
    event.hash = digestOf({ ...event, hash: undefined });
  }
  return events;
}
