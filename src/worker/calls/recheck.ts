import type { Recheck } from '../../approvals/queue';
import type { Request } from '../../approvals/request';
import { evaluate } from '../../policy/evaluate';
import type { Ruling } from '../../policy/ruling';
import type { Core } from '../core';
import { isPaused } from './assess';

export function factsOf({ place, definition, internals }: Request) {
  return { ...internals.facts, place, tool: definition.name };
}

/** What today's rules say of a request. The call itself is already counted. */
export function rulingNow({ rulebook, counters }: Core, request: Request): Ruling {
  const recentCalls = (key: string, periodMs: number) => Math.max(0, counters.recentCalls(key, periodMs) - 1);
  return evaluate(rulebook.policy(), { ...factsOf(request), input: request.input, recentCalls });
}

export function isDeniedNow(core: Core, request: Request): boolean {
  return !isPaused(core, request) && rulingNow(core, request).verdict === 'deny';
}

export async function recheck(core: Core, request: Request): Promise<Recheck> {
  if (isDeniedNow(core, request)) return { found: 'stale', cause: 'policy_denies' };
  const document = await core.documents.reach(request.tabId, request.internals.documentId);
  if (!document) return { found: 'stale', cause: 'document_gone' };
  if (request.preview.source !== 'reads') return { found: 'same' };
  const { rereadBasis } = await import('./previews');
  const reads = await rereadBasis(core, document, request.preview.reads);
  return reads.some(({ drift }) => drift) ? { found: 'drift', preview: { source: 'reads', reads } } : { found: 'same' };
}

export async function execute({ documents, book }: Core, request: Request): Promise<void> {
  const { id, call, tabId, definition, preview, internals } = request;
  const document = await documents.reach(tabId, internals.documentId);
  if (!document) return book.end(id, { status: 'APPROVAL_STALE', cause: 'document_gone' });
  const staged = !!definition.hooks?.stage && (preview.source === 'stage' || internals.inputIsReason);
  document.ask({ do: 'execute', ticket: internals.ticket, call, staged });
}
