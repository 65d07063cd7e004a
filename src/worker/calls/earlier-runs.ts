/** Calls that an earlier worker allowed, and whose end it did not see. */

import { closingOf } from '../../audit/unfinished';
import { followersOf } from '../../store/log/events';
import type { Core } from '../core';
import type { GateDocument } from '../gates/documents';
import { guardsResults } from './inspection';
import type { Run } from './runs';

export type SavedRun = Pick<Run, 'tabId' | 'documentId'> & { call: number };

/** Reads the run back from the log. A gate can speak only for calls of its own origin. */
export async function recover(core: Core, document: GateDocument, call: number): Promise<Run | undefined> {
  const { db } = core;
  const [event, followers] = await Promise.all([db.events.get(call), followersOf(db, call)]);
  const { origin, topOrigin } = document.place;
  if (event?.kind !== 'decision' || event.action !== 'run' || event.origin !== origin || event.top_origin !== topOrigin)
    return undefined;
  const { tool, receipts, risk_receipt, definition_risk, input } = event;
  const outcome = followers.findLast((follower) => follower.kind === 'outcome');
  return {
    tabId: document.tabId,
    documentId: document.id,
    facts: {
      place: document.place,
      tool,
      receipts,
      risk: risk_receipt.risk,
      definitionRisk: definition_risk ?? risk_receipt.risk,
    },
    input: input.redacted ? undefined : input.value,
    inputDigest: input.digest,
    isRead: event.risk === 'READ',
    enforced: guardsResults(core, document.place, tool),
    ended: outcome && (outcome.status === 'OUTCOME_UNKNOWN' ? 'unknown' : 'known'),
  };
}

/** A page that left while no worker ran could not say so. One that is still there will report its own result. */
export async function closeIfGone({ documents, log }: Core, { call, tabId, documentId }: SavedRun): Promise<void> {
  if (await documents.reach(tabId, documentId)) return;
  const open = (await log.unfinishedCalls()).find((unfinished) => unfinished.call === call);
  if (open) await log.append(closingOf(open, 'page_left'));
}

/** The worker stopped between logging a decision and telling the gate, which now asks again. */
export async function closeLostTry({ db, log }: Core, ticket: string, isOwn: (call: number) => boolean): Promise<void> {
  for (const { call, dispatched, origin, top_origin, tool } of await log.unfinishedCalls()) {
    const event = dispatched && !isOwn(call) ? await db.events.get(call) : undefined;
    if (event?.kind !== 'decision' || event.ticket !== ticket) continue;
    await log.append({
      kind: 'outcome',
      origin,
      top_origin,
      tool,
      call,
      status: 'NOT_RUN',
      reason_code: 'worker_stopped',
    });
  }
}
