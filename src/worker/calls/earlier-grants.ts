// The first release gave a grant on a dispatcher without noting the operation. The log still knows which was approved.
import type { Grant } from '../../policy/grant';
import type { Json } from '../../protocol/json';
import type { Database } from '../../store/database';

/** How many events may lie between a grant and the start of its call. */
const NEARBY = 500;

/** The seq of the first event at or after a time. Events have no index of times, so it is found by halving. */
async function seqAt({ events }: Database, time: number): Promise<number> {
  let [low, high] = [0, (await events.orderBy('seq').last())?.seq ?? 0];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const event = await events.where('seq').aboveOrEqual(middle).first();
    if (event && Date.parse(event.time) < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

async function findInput(db: Database, { id, origin, tool, givenAt }: Grant): Promise<Json | undefined> {
  const seq = await seqAt(db, givenAt);
  const nearby = await db.events
    .where('seq')
    .between(seq - NEARBY, seq + NEARBY)
    .toArray();
  const given = nearby.find((event) => event.kind === 'grant' && event.id === id);
  if (!given) return undefined;
  // The grant was logged as its call started, just ahead of that event.
  const distance = (event: { seq: number }) => Math.abs(event.seq - given.seq - 0.5);
  const [start] = nearby
    .filter((event) => event.kind === 'start' && event.origin === origin && event.tool === tool)
    .sort((a, b) => distance(a) - distance(b));
  const decision = start?.kind === 'start' ? await db.events.get(start.call) : undefined;
  return decision?.kind === 'decision' ? decision.input.value : undefined;
}

const found = new Map<string, Json | undefined>();

/** The input of the call that a grant came with, if the log has kept it. */
export async function approvedInput(db: Database, grant: Grant): Promise<Json | undefined> {
  if (!found.has(grant.id)) found.set(grant.id, await findInput(db, grant));
  return found.get(grant.id);
}
