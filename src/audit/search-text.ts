import type { AuditEvent } from './event';
import { type Row, statusSetBy } from './row';
import { mannerOf, RUN_WORDS, STATUS_WORDS } from './status-words';

/** Members that nobody searches by, and that would fill the index with unique words. */
const UNSEARCHED = new Set([
  ...['seq', 'time', 'prev', 'hash', 'call', 'digest', 'definition', 'previous', 'ruleset', 'managed_ruleset'],
  ...['assertion', 'passkey', 'risk_receipt', 'bytes', 'frame', 'via', 'ticket'],
]);
const KEPT = new Set(['input', 'result', 'submitted', 'changes']);

/** What a search sees of a row, in lower case: its events, and the status that it has now. */
export function rowText(row: Row): string {
  if (row.type === 'event') return eventText(row.event);
  const manner = row.status === 'EXECUTED' && mannerOf(row.decision);
  const status = manner ? RUN_WORDS[manner] : STATUS_WORDS[row.status];
  return [status, ...[row.decision, ...row.followers].map(eventText)].join(' ');
}

/** All that an event can add to the text of its row, whatever follows it. */
export function indexedText(event: AuditEvent): string {
  const status = statusSetBy(event);
  const manner = event.kind === 'decision' && mannerOf(event);
  return `${status ? STATUS_WORDS[status] : ''} ${manner ? RUN_WORDS[manner] : ''} ${eventText(event)}`;
}

function eventText(event: AuditEvent): string {
  const parts: unknown[] = [];
  for (const [name, value] of Object.entries(event)) {
    if (UNSEARCHED.has(name) || KEPT.has(name) || name === 'receipts') continue;
    collect(value, parts, name === 'value' || name === 'terms');
  }
  if (event.kind === 'decision' || event.kind === 'outcome') {
    for (const kept of event.kind === 'decision' ? [event.input] : [event.result, event.submitted, event.changes]) {
      collect(kept?.excerpt ?? kept?.value, parts, true);
    }
    for (const { type, kind } of event.receipts?.flatMap((receipt) => receipt.signals) ?? []) parts.push(type, kind);
  }
  return parts.join(' ').toLowerCase();
}

function collect(value: unknown, parts: unknown[], withKeys: boolean): void {
  if (typeof value !== 'object' || value === null) parts.push(value);
  else {
    for (const [key, child] of Object.entries(value)) {
      if (withKeys && !Array.isArray(value)) parts.push(key);
      collect(child, parts, withKeys);
    }
  }
}

export function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** A call matches a search if each of these occurs somewhere in its events. */
export function termsOf(search: string): string[] {
  return search.toLowerCase().match(/\S+/g) ?? [];
}
