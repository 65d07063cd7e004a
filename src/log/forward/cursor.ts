// How far a collector has the log. It is stored after each answer, so a stop in between sends one batch twice.
import { digestOf } from '../../protocol/digest';
import type { Collector, ForwardingFault, ForwardingView } from '../../protocol/forwarding';

export const CURSOR = 'forwarded';

export type Cursor = Pick<ForwardingView, 'sent' | 'sentAt' | 'rejected' | 'fault'> & {
  /** Digests of the collector's address, and of its headers. */
  address: string;
  headers: string;
  /** The latest rulesets and definitions that it has been sent. */
  known: string[];
  /** In a row. */
  failures: number;
};

const HOUR = 3_600_000;
const BACKOFF_MS = { first: 1000, longest: 5 * 60_000 };
export const LONGEST_PAUSE_MS = 24 * HOUR;

/** Another address gets the log from its start. Other headers may be the mended credential, and are tried at once. */
export function cursorFor({ url, headers }: Collector, stored?: Cursor): Cursor {
  const digests = { address: digestOf(url), headers: digestOf(headers) };
  if (stored?.address !== digests.address) return { ...digests, sent: 0, rejected: 0, known: [], failures: 0 };
  return stored.headers === digests.headers ? stored : { ...stored, ...digests, failures: 0, fault: undefined };
}

/**
 * OTLP forbids retrying a refused request, but dropping its events would lose the log to one expired credential. So
 * they stay, and go in a new request an hour later.
 */
export function afterFailure(cursor: Cursor, fault: ForwardingFault, now: number, retryAfterMs = 0): Cursor {
  const backoff = Math.min(BACKOFF_MS.longest, BACKOFF_MS.first * 2 ** cursor.failures) * (1 + Math.random() / 2);
  const wait = Math.max(fault.cause === 'refused' ? HOUR : backoff, Math.min(retryAfterMs, LONGEST_PAUSE_MS));
  return { ...cursor, failures: cursor.failures + 1, fault: { ...fault, retryAt: now + Math.round(wait) } };
}
