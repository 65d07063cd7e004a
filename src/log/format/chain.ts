import canonicalize from 'canonicalize';
import { wellFormed } from '../../protocol/canonical';
import { digestOf, digestOfText } from '../../protocol/digest';
import type { AuditEvent, EventDraft } from './event';

/** The newest event of a chain. */
export type Head = { seq: number; hash: string };

export const EMPTY_HEAD: Head = { seq: 0, hash: '0'.repeat(64) };

/** The event that follows `head`. It holds plain JSON only, so that what is stored is what was hashed. */
export function link(head: Head, draft: EventDraft, time: number): AuditEvent {
  const body = { ...wellFormed(draft), seq: head.seq + 1, time: new Date(time).toISOString(), prev: head.hash };
  return { ...body, hash: digestOf(body) };
}

/** Unlike `canonical`, it repairs nothing: `1e999` must not pass for `null`, nor half a surrogate for U+FFFD. */
export function strictText(value: unknown): string | undefined {
  try {
    return canonicalize(value);
  } catch {
    return undefined;
  }
}

export function hasItsHash({ hash, ...body }: { hash?: unknown }): boolean {
  const text = strictText(body);
  return text !== undefined && digestOfText(text) === hash;
}
