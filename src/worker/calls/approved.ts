import * as z from 'zod/mini';
import { isPasswordField } from '../../analyzers/password-fields';
import { endingOf, isWaiting, type Request } from '../../approvals/request';
import { canonical } from '../../protocol/canonical';
import type { Ending } from '../../protocol/card';
import type { GateMessage } from '../../protocol/gate-messages';
import { type Json, parseJson } from '../../protocol/json';
import { type BasisRead, type Change, type Changed, MASK } from '../../protocol/preview';
import type { Core } from '../core';
import type { GateDocument } from '../gates/documents';
import { isPaused, keptOf } from './assess';
import { objectionOf } from './availability';
import { inspect, resultOf } from './inspection';
import { rereadBasis } from './previews';
import { factsOf } from './recheck';

/** How long after a page has left its successor's JSON-LD is still taken for the result. */
const LANDING_MS = 30_000;

/** Redaction knows a password by the name of its member, which in a change is a value. */
function withoutPassword(change: Change): Change {
  return isPasswordField(change.field.split(/[.:/] ?/).at(-1) ?? '')
    ? { ...change, before: MASK, after: MASK }
    : change;
}

export type ApprovedResults = ReturnType<typeof createApprovedResults>;

/** Takes the results of approved calls, by whichever way they come. */
export function createApprovedResults(core: Core) {
  const { book } = core;
  /** Requests whose result has come, and is being completed. A page that leaves now does not make it unknown. */
  const answered = new Set<string>();

  /** What a step changed is no surprise to the steps that were approved with it. */
  function rebase(earlier: Request, fresh: BasisRead[]): void {
    for (const request of book.all()) {
      if (!isWaiting(request) || !request.internals.after.includes(earlier.id) || request.preview.source !== 'reads')
        continue;
      const reads = request.preview.reads.map((read) => {
        const same = fresh.find(({ tool, input }) => tool === read.tool && canonical(input) === canonical(read.input));
        return same ? { ...read, result: same.result, at: same.at } : read;
      });
      book.update(request.id, { preview: { source: 'reads', reads } });
    }
  }

  async function changedBy(document: GateDocument, request: Request): Promise<Changed | undefined> {
    const { preview } = request;
    if (preview.source === 'stage') return preview;
    if (preview.source === 'form') {
      const changes = preview.fields
        .filter(({ setByAgent }) => setByAgent)
        .map(({ label, before, after }) => ({ field: label, before, after }));
      return { source: 'form', changes };
    }
    if (preview.source !== 'reads' || !preview.reads.some(({ repeatable }) => repeatable)) return undefined;
    const reads = await rereadBasis(core, document, preview.reads).catch(() => undefined);
    if (!reads || reads.some(({ repeatable, drift }) => drift && !repeatable)) return undefined;
    rebase(request, reads);
    const changes = reads.flatMap(({ tool, drift = [] }) =>
      drift.map((change) => ({ ...change, field: `${tool}: ${change.field}` })),
    );
    return { source: 'reads', changes };
  }

  function submittedOf({ internals: { submitted } }: Request) {
    return submitted === undefined ? undefined : keptOf(core, submitted, 'input');
  }

  async function complete(document: GateDocument, request: Request, value: Json, threw: boolean): Promise<void> {
    const enforced = !isPaused(core, request);
    const { result, withheldBy, details } = inspect(core, request, factsOf(request), value, {
      input: request.input,
      enforced,
    });
    const changed = threw ? undefined : await changedBy(document, request);
    // The agent is given these too, and reads them like any result.
    if (changed && changed.source !== 'form' && !request.internals.guardsResults)
      inspect(core, request, factsOf(request), changed.changes, { enforced: false });
    const ending: Ending = threw
      ? { status: 'FAILED', cause: 'tool_threw', error: typeof result === 'string' ? result : undefined }
      : { status: 'APPROVED_EXECUTED', result, changed, withheld: withheldBy && true };
    const changes = changed && keptOf(core, changed.changes.map(withoutPassword), 'input');
    await book.end(request.id, ending, { ...details, submitted: submittedOf(request), changes });
  }

  function ownRequest(document: GateDocument, call: number): Request | undefined {
    return book.all().find((request) => request.call === call && request.internals.documentId === document.id);
  }

  return {
    isRequest: (document: GateDocument, call: number) => !!ownRequest(document, call),

    submitted(document: GateDocument, { call, fields }: GateMessage<'submitted'>): void {
      book.update(ownRequest(document, call)?.id ?? '', {}, { submitted: parseJson(fields) ?? fields });
    },

    async finish(document: GateDocument, { call, report, undoable }: GateMessage<'result'>): Promise<void> {
      const request = ownRequest(document, call);
      const isAwaited =
        request && (request.state.phase === 'running' || endingOf(request)?.status === 'OUTCOME_UNKNOWN');
      if (!isAwaited || answered.has(request.id)) return;
      const { id } = request;
      answered.add(id);
      try {
        if (undoable) book.update(id, { undo: 'offered' });
        switch (report.kind) {
          case 'stale':
            return await book.end(id, { status: 'APPROVAL_STALE', cause: report.cause });
          case 'unavailable':
            book.update(id, {}, { objection: await objectionOf(core, document, report.verdict) });
            return await book.end(id, { status: 'APPROVAL_STALE', cause: 'unavailable' });
          case 'too_large':
            return await book.end(id, { status: 'FAILED', cause: 'result_too_large' });
          case 'commit_threw':
            return await book.end(id, { status: 'OUTCOME_UNKNOWN', cause: 'commit_threw' });
          default:
            return await complete(document, request, resultOf(report), report.kind === 'threw');
        }
      } finally {
        answered.delete(id);
      }
    },

    documentGone(documentId: string): void {
      const isThere = (request: Request) => request.internals.documentId === documentId;
      core.desk.stale(isThere, 'document_gone');
      for (const request of book.all().filter(isThere)) {
        if (request.undo === 'offered') book.update(request.id, { undo: undefined });
        if (request.state.phase !== 'running' || answered.has(request.id)) continue;
        book.update(request.id, {}, { awaitsLanding: true });
        book.end(request.id, { status: 'OUTCOME_UNKNOWN', cause: 'page_left' }, { submitted: submittedOf(request) });
      }
    },

    /** Only the next document of that frame can complete an unknown outcome, and only if it has the same origin. */
    async land(document: GateDocument): Promise<void> {
      for (const request of book.all()) {
        const { id, state, tabId, place, internals } = request;
        const isNext = internals.awaitsLanding && tabId === document.tabId && internals.frameId === document.frameId;
        if (!isNext || internals.documentId === document.id || state.phase !== 'ended') continue;
        book.update(id, {}, { awaitsLanding: undefined });
        if (place.origin !== document.place.origin || Date.now() > state.at + LANDING_MS) continue;
        const { data: texts } = z.array(z.string()).safeParse(await document.ask({ do: 'landing' }));
        const result = texts?.map(parseJson).filter((value) => value !== undefined) ?? [];
        if (result.length) await complete(document, request, result, false);
      }
    },
  };
}
