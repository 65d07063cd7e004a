import { callsOf } from './counting';
import type { AuditEvent, Kept } from './event';
import { callOf, mannerOfEnding } from './row';
import { visible } from './visible';

const COLUMNS = [
  ...['seq', 'time', 'kind', 'call', 'origin', 'top_origin', 'tool', 'url', 'risk', 'verdict', 'action', 'status'],
  ...['reason_code', 'decided_by', 'ruleset', 'approval_id', 'signals', 'input', 'result', 'details', 'hash'],
];
/** Hatchway's own columns. A member of the same name goes to `details`. */
const DERIVED = ['calls', 'note'];
/** What only the JSON export is good for. */
const OMITTED = new Set(['prev', 'receipts', 'risk_receipt', 'assertion', 'passkey']);

/**
 * Where a spreadsheet would start a formula: at the start of a cell, or after a semicolon, at which it splits cells
 * in much of Europe whatever the quotes. Full-width signs count in East Asian versions.
 */
const BEFORE_FORMULA = /(?<=^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

/** Which parts of a call a file lacks. */
export type Cut = { lacksStart: boolean; lacksRest: boolean };

/** One line for each event. `cutsIn` gives a batch's cut calls by their seq. The byte order mark makes Excel read UTF-8. */
export async function* csvExport(
  events: AsyncIterable<AuditEvent[]>,
  cutsIn: (batch: AuditEvent[]) => Promise<Map<number, Cut>>,
): AsyncGenerator<string> {
  yield `\ufeff${[...COLUMNS, ...DERIVED].join(',')}\r\n`;
  for await (const batch of events) {
    const cuts = await cutsIn(batch);
    const lineOf = (event: AuditEvent) => [...cellsOf(event), String(callsOf(event)?.count ?? ''), noteOn(event, cuts)];
    yield batch.map((event) => `${lineOf(event).map(quote).join(',')}\r\n`).join('');
  }
}

function noteOn(event: AuditEvent, cuts: Map<number, Cut>): string {
  const call = callOf(event) ?? 0;
  const { lacksStart, lacksRest } = cuts.get(call) ?? {};
  const start = lacksStart && `The start of this call (event ${call}) lies outside this file.`;
  return [start, lacksRest && 'The rest of this call lies outside this file.'].filter(Boolean).join(' ');
}

function cellsOf(event: AuditEvent): string[] {
  const fields = new Map<string, unknown>(Object.entries(event));
  const details = [...fields].filter(([name]) => !COLUMNS.includes(name) && !OMITTED.has(name));
  if (details.length > 0) fields.set('details', JSON.stringify(Object.fromEntries(details)));
  if (event.kind === 'decision' || event.kind === 'refusals') {
    const decider = event.decided_by ?? callsOf(event)?.decidedBy;
    fields.set('input', event.input && textOf(event.input));
    fields.set('decided_by', decider && Object.values(decider).join(' '));
  }
  if (event.kind === 'refusals') fields.set('verdict', callsOf(event)?.verdict).set('action', 'refuse');
  if (event.kind === 'rejection') fields.set('reason_code', mannerOfEnding(event));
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
