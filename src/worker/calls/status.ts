import * as z from 'zod/mini';
import { planAnswer, requestAnswer } from '../../approvals/answers';
import type { Book } from '../../approvals/book';
import { endingOf, type Request } from '../../approvals/request';
import type { Answer } from '../../protocol/answer';
import { TIMES } from '../../protocol/limits';
import { STATUS_TOOL } from '../../protocol/own-tools';
import type { GateDocument } from '../gates/documents';
import { refusal } from './refusals';

const inputSchema = z.object({
  approval_id: z.string(),
  wait_ms: z.optional(z.coerce.number().check(z.nonnegative())),
});

const requestsOf = (book: Book, id: string) =>
  book.all().filter((request) => request.id === id || request.plan?.id === id);

const untilStored = (book: Book, id: string) =>
  Promise.all(requestsOf(book, id).map((request) => book.stored(request.id)));

/** The answer for a request, or for a plan by its id. Giving it counts as collecting the outcome. */
export async function collectAnswer(book: Book, id: string, asCall: boolean): Promise<Answer> {
  await untilStored(book, id);
  return collectNow(book, id, asCall);
}

function collectNow(book: Book, id: string, asCall: boolean): Answer {
  const [first, ...rest] = requestsOf(book, id);
  if (!first) return refusal(STATUS_TOOL, 'unknown_approval');
  if ([first, ...rest].every(endingOf)) for (const request of [first, ...rest]) book.collect(request);
  return first.id === id ? requestAnswer(first, asCall) : planAnswer(id, [first, ...rest], asCall);
}

export function isVisibleTo({ tabId, place }: Pick<GateDocument, 'tabId' | 'place'>, request: Request): boolean {
  return (
    request.tabId === tabId && request.place.origin === place.origin && request.place.topOrigin === place.topOrigin
  );
}

function untilEnded(book: Book, id: string, ms: number): Promise<void> | undefined {
  const isOver = () => requestsOf(book, id).every(endingOf);
  if (isOver()) return undefined;
  const { promise, resolve } = Promise.withResolvers<void>();
  const timer = setTimeout(resolve, ms);
  const stop = book.onChange(() => isOver() && resolve());
  return promise.finally(() => {
    clearTimeout(timer);
    stop();
  });
}

/** How often a navigation has cut off a document's status calls. */
const cutOffs = new WeakMap<GateDocument, number>();

/** An outcome that no agent has heard must still be offered to the next page. */
export function noteUnheard(book: Book, document: GateDocument, input: unknown): void {
  cutOffs.set(document, (cutOffs.get(document) ?? 0) + 1);
  for (const request of requestsOf(book, inputSchema.safeParse(input).data?.approval_id ?? ''))
    if (isVisibleTo(document, request)) book.update(request.id, {}, { collectedAt: undefined });
}

export async function getActionStatus(
  book: Book,
  document: GateDocument,
  input: unknown,
  isLeaving = false,
): Promise<Answer> {
  const { data } = inputSchema.safeParse(input);
  if (!data) return refusal(STATUS_TOOL, 'bad_input');
  const { approval_id: id, wait_ms = 0 } = data;
  if (!requestsOf(book, id).some((request) => isVisibleTo(document, request)))
    return refusal(STATUS_TOOL, 'unknown_approval');
  const cutBefore = cutOffs.get(document);
  if (!isLeaving) await untilEnded(book, id, Math.min(wait_ms, TIMES.longestStatusWait));
  await untilStored(book, id);
  // An answer that cannot be delivered has not been collected.
  const isUnheard = document.closed || cutOffs.get(document) !== cutBefore;
  return isUnheard ? refusal(STATUS_TOOL, 'unknown_approval') : collectNow(book, id, false);
}
