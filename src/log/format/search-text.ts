import type { AuditEvent } from './event';
import { operationNames } from './operation-names';
import { hasStarted, isFollower, isOpen, latestStatus, mannerOf, mannerOfEnding, type Row, shownStatus } from './row';
import { eventWords, labelWords, REST_WORDS, statusWords } from './row-words';

/** Members that nobody searches by, and that would fill the index with unique words. */
const UNSEARCHED = new Set([
  ...['seq', 'time', 'prev', 'hash', 'call', 'digest', 'definition', 'previous', 'ruleset', 'managed_ruleset'],
  ...['assertion', 'passkey', 'risk_receipt', 'bytes', 'frame', 'via', 'ticket', 'completed_input', 'operations'],
  'since',
]);
const KEPT = new Set(['input', 'result', 'submitted', 'changes', 'shown']);

/** What a search sees of a row, in lower case: its events, and the words that it shows now. */
export function rowText(row: Row, isFile: boolean): string {
  if (row.type === 'event') return eventText(row.event);
  return [
    statusWords(shownStatus(row)),
    row.label && labelWords(row.label, hasStarted(row.status)),
    row.type === 'rest' ? REST_WORDS[isFile ? 'file' : 'log'] : eventText(row.decision),
    ...row.followers.map(eventText),
  ].join('\n');
}

/** All that some successive events of one row can add to its text, whatever came before them or follows them. */
export function indexedText(events: AuditEvent[], rowSeq: number): string {
  const status = latestStatus(events);
  const parts = [statusWords(status), isOpen(status) ? statusWords('cut') : ''];
  for (const event of events) {
    parts.push(eventText(event));
    if (event.kind === 'decision') parts.push(statusWords(mannerOf(event)));
    parts.push(statusWords(mannerOfEnding(event)));
    if (event.kind === 'label') parts.push(labelWords(event.label, true), labelWords(event.label, false));
    if (isFollower(event) && event.seq === rowSeq) parts.push(REST_WORDS.file, REST_WORDS.log);
  }
  return parts.join('\n');
}

function eventText(event: AuditEvent): string {
  const parts: unknown[] = [eventWords(event)];
  for (const [name, value] of Object.entries(event)) {
    if (UNSEARCHED.has(name) || KEPT.has(name) || name === 'receipts') continue;
    collect(value, parts, name === 'value' || name === 'terms');
  }
  if (event.kind === 'decision') parts.push(...operationNames(event));
  if ('shown' in event) collect(event.shown?.excerpt ?? event.shown?.value, parts, false);
  if (event.kind === 'grant' || event.kind === 'refusals') parts.push(...(event.operations ?? []));
  if (event.kind === 'refusals') collect(event.input?.excerpt ?? event.input?.value, parts, true);
  if (event.kind === 'decision' || event.kind === 'outcome') {
    for (const kept of event.kind === 'decision' ? [event.input] : [event.result, event.submitted, event.changes]) {
      collect(kept?.excerpt ?? kept?.value, parts, true);
    }
    for (const { type, kind } of event.receipts?.flatMap((scan) => scan.signals) ?? []) parts.push(type, kind);
  }
  return parts.join('\n').toLowerCase();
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

/** A `#` stays with its word, so that a search for an event's number passes over the many texts that hold its digits. */
export function wordsOf(text: string): string[] {
  return text.match(/#?[\p{L}\p{N}]+/gu) ?? [];
}
