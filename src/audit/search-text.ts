import type { AuditEvent } from './event';

/** Members that nobody searches by, and that would fill the index with unique words. */
const UNSEARCHED = new Set([
  ...['seq', 'time', 'prev', 'hash', 'call', 'digest', 'definition', 'previous', 'ruleset', 'managed_ruleset'],
  ...['assertion', 'passkey', 'risk_receipt', 'bytes', 'frame', 'via'],
]);
const KEPT = new Set(['input', 'result', 'submitted', 'changes']);

/** What a search sees of an event, in lower case. */
export function searchText(event: AuditEvent): string {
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
