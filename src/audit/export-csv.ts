import type { AuditEvent, Kept } from './event';
import { visible } from './visible';

const COLUMNS = [
  ...['seq', 'time', 'kind', 'call', 'origin', 'top_origin', 'tool', 'url', 'risk', 'verdict', 'action', 'status'],
  ...['reason_code', 'decided_by', 'ruleset', 'approval_id', 'signals', 'input', 'result', 'details', 'hash'],
];
/** What only the JSON export is good for. */
const OMITTED = new Set(['prev', 'receipts', 'risk_receipt', 'assertion', 'passkey']);

/**
 * Where a spreadsheet would start a formula: at the start of a cell, or after a semicolon, at which it splits cells
 * in much of Europe whatever the quotes. Full-width signs count in East Asian versions.
 */
const BEFORE_FORMULA = /(?<=^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

/** One line for each event. The byte order mark makes Excel read UTF-8. */
export async function* csvExport(events: AsyncIterable<AuditEvent[]>): AsyncGenerator<string> {
  yield `\ufeff${COLUMNS.join(',')}\r\n`;
  for await (const batch of events) yield batch.map((event) => `${cellsOf(event).map(quote).join(',')}\r\n`).join('');
}

function cellsOf(event: AuditEvent): string[] {
  const fields = new Map<string, unknown>(Object.entries(event));
  const details = [...fields].filter(([name]) => !COLUMNS.includes(name) && !OMITTED.has(name));
  if (details.length > 0) fields.set('details', JSON.stringify(Object.fromEntries(details)));
  if (event.kind === 'decision') {
    fields.set('input', textOf(event.input));
    fields.set('decided_by', Object.values(event.decided_by).join(' '));
  }
  if (event.kind === 'outcome') fields.set('result', event.result && textOf(event.result));
  if ('receipts' in event) {
    fields.set('signals', event.receipts?.flatMap(({ signals }) => signals.map(({ type }) => type)).join(' '));
  }
  return COLUMNS.map((name) => String(fields.get(name) ?? ''));
}

function textOf({ value, excerpt, bytes }: Kept): string {
  if (value !== undefined) return JSON.stringify(value);
  return excerpt === undefined ? `(${bytes} bytes, not kept)` : `${excerpt}… (${bytes} bytes)`;
}

function quote(cell: string): string {
  const text = visible(cell).replace(BEFORE_FORMULA, "'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
