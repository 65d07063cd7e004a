import { type Request, requestDigest } from '../../approvals/request';
import type { Decision } from '../../audit/event';
import type { Answer } from '../../protocol/answer';
import type { Json } from '../../protocol/json';
import { LIMITS } from '../../protocol/limits';
import type { Core } from '../core';
import type { GateDocument } from '../gates/documents';
import type { KnownTool } from '../gates/known-tool';
import { decisionOf } from './assess';
import { objectionOf } from './availability';
import { type Ask, requestOf } from './new-request';
import { refusal } from './refusals';

export type Asks = ReturnType<typeof createAsks>;

/** Turns calls that ask into requests. */
export function createAsks(core: Core) {
  const { book, log, memory } = core;
  /** Requests whose decision is still on its way into the log, by key. */
  const opening = new Map<string, { site: string; done: Promise<unknown> }>();

  function keyOf({ tabId, place }: GateDocument, tool: KnownTool, input: Json): string {
    return memory.callKey([tabId, place.topOrigin, place.origin, tool.digest, input]);
  }

  async function addPreview(document: GateDocument, request: Request): Promise<void> {
    const preview = await import('./previews')
      .then(({ previewOf }) => previewOf(core, document, request))
      .catch(() => ({ source: 'none' }) as const);
    book.update(request.id, { preview, digest: requestDigest(request, preview) });
  }

  /** Only the first step: a later one may be available once the earlier ones have run. */
  async function refusalBySite(
    document: GateDocument,
    { id, call, definition, internals }: Request,
  ): Promise<Answer | undefined> {
    if (!definition.hooks?.available || internals.inputIsReason) return undefined;
    const verdict = await document.ask({ do: 'available', ticket: internals.ticket });
    if (typeof verdict !== 'string') return undefined;
    await book.end(id, { status: 'APPROVAL_STALE', cause: 'unavailable' });
    return {
      ...refusal(definition.name, 'site_unavailable', book.get(id)?.events ?? [call]),
      ...(await objectionOf(core, document, verdict)),
    };
  }

  async function open(
    document: GateDocument,
    asks: Ask[],
    via: Decision['via'],
    plan?: { id: string; key: string },
  ): Promise<Request[] | Answer> {
    const { url } = document;
    const ids = asks.map(() => crypto.randomUUID());
    const added = asks.map(async (ask, index) => {
      const { assessment } = ask;
      const id = ids[index] ?? '';
      core.counters.bump(assessment.ruling.counters);
      const { tool, input } = assessment;
      const call = await log.append({
        ...decisionOf(core, { ...assessment, action: 'ask', grant: undefined }, via),
        approval_id: id,
      });
      const key = plan ? `${plan.key} ${index}` : keyOf(document, tool, input);
      const step = plan && { id: plan.id, step: index + 1, steps: asks.length };
      const request = requestOf(core, ask, id, call, url, { key, plan: step, after: ids.slice(0, index) });
      book.add(request);
      if (tool.pin?.changes.length)
        book.update(id, { pinned: await core.pins.definition(document.place.origin, tool.pin.from) });
      return request;
    });
    const requests = await Promise.all(added);
    const isMine = (request: Request) => ids.some((id) => id === request.id);
    if (document.closed || document.url !== url)
      core.desk.stale(isMine, document.closed ? 'document_gone' : 'url_changed');
    const refused = requests[0] && (await refusalBySite(document, requests[0]));
    if (refused) return refused;
    // An answer that promises a request must survive the worker.
    await Promise.all(ids.map((id) => book.update(id, {}, { quiet: undefined }))).catch((error) => {
      for (const id of ids) book.end(id, { status: 'FAILED', cause: 'log_failed' });
      throw error;
    });
    for (const request of requests) addPreview(document, request);
    return requests;
  }

  return {
    keyOf,
    addPreview,
    isIdle: () => book.isEmpty() && !opening.size,
    /** While an identical call is becoming a request, resolves once it has. */
    whileOpening: (key: string) => opening.get(key)?.done,

    hasRoom(site: string, more: number): boolean {
      const waiting = book.all().filter(({ state, internals }) => state.phase !== 'ended' && internals.site === site);
      const coming = [...opening].filter(([, entry]) => entry.site === site);
      const keys = new Set([...waiting.map(({ internals }) => internals.key), ...coming.map(([key]) => key)]);
      return keys.size + more <= LIMITS.pendingPerSite;
    },

    /** `key` is that of the call, or of the whole plan. */
    open(
      document: GateDocument,
      key: string,
      asks: Ask[],
      via: Decision['via'],
      isPlan: boolean,
    ): Promise<Request[] | Answer> {
      const keys = isPlan ? asks.map((_, index) => `${key} ${index}`) : [key];
      const opened = open(document, asks, via, isPlan ? { id: crypto.randomUUID(), key } : undefined).finally(() => {
        for (const each of keys) opening.delete(each);
      });
      const done = opened.catch(() => {});
      for (const each of keys) opening.set(each, { site: document.site, done });
      return opened;
    },
  };
}
