import type { Book } from './book';
import { hasSucceeded, type Request } from './request';

/** A request that the person approves, with the digest of the card that they saw. */
export type Claim = { id: string; digest: string };

/** Why an answer to a request was not taken. `message` is a sentence for the person. */
export class ClaimError extends Error {
  constructor(
    readonly code: 'not_pending' | 'changed' | 'mixed_tabs' | 'out_of_order',
    message: string,
  ) {
    super(message);
  }
}

export function pendingRequest(book: Book, id: string, now: number): Request {
  const request = book.get(id);
  if (request?.state.phase === 'pending' && now < request.expiresAt) return request;
  throw new ClaimError('not_pending', 'This request is no longer waiting.');
}

/** The requests that an approval names, if it may have them all. It changes nothing. */
export function claimable(book: Book, claims: Claim[], now: number): Request[] {
  const requests: Request[] = [];
  for (const { id, digest } of claims) {
    const request = pendingRequest(book, id, now);
    if (requests.includes(request)) throw new ClaimError('not_pending', 'A request can be approved only once.');
    if (request.digest !== digest || request.preview.source === 'loading') {
      throw new ClaimError('changed', 'This request has changed. Read it again.');
    }
    if (request.tabId !== (requests[0] ?? request).tabId) {
      throw new ClaimError('mixed_tabs', 'Only requests of one tab can be approved together.');
    }
    const isAhead = (step?: Request) =>
      step && (requests.includes(step) || ['approved', 'running'].includes(step.state.phase) || hasSucceeded(step));
    if (!request.internals.after.every((earlier) => isAhead(book.get(earlier)))) {
      throw new ClaimError('out_of_order', 'Approve the earlier steps of this plan first.');
    }
    requests.push(request);
  }
  return requests;
}
