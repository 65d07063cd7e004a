import { Report, TALLIES, type Tally } from '../audit/report';
import { parseExportArgs, verifyFile } from './export-file';
import { counted } from './terminal';
import { printVerification } from './verification';

const HEADINGS: Record<Tally, string> = {
  verdict: 'Verdicts',
  risk: 'Risk',
  decidedBy: 'Decided by',
  approval: 'Approvals',
  outcome: 'Outcomes',
  signal: 'Signals',
  site: 'Sites',
  tool: 'Tools',
  other: 'Other events',
};
const LINES_PER_TALLY = 12;

export async function report(args: string[]): Promise<number> {
  const { path, key, json } = parseExportArgs(args);
  const summary = new Report();
  const verification = await verifyFile(path, {
    key,
    onBatch({ events }) {
      for (const event of events) summary.add(event);
    },
  });
  return printVerification(verification, { key, json }, { members: figuresOf(summary), lines: summaryLines(summary) });
}

function figuresOf(summary: Report): object {
  const counts = TALLIES.map((tally) => [tally, Object.fromEntries(summary.counts(tally))]);
  return { calls: summary.calls, period: summary.period, counts: Object.fromEntries(counts) };
}

function summaryLines(summary: Report): string[] {
  const { calls, period } = summary;
  return [
    '',
    `${counted(calls, 'call')}${period ? `, in events from ${period.first} to ${period.last}` : ''}.`,
    ...TALLIES.flatMap((tally) => tallyLines(tally, summary.counts(tally))),
  ];
}

function countLine(tally: Tally, [name, count]: [string, number]): string {
  const words = tally === 'other' && count === 1 ? name.replace(/^(call|event|read)s /, '$1 ') : name;
  return `${String(count).padStart(8)}  ${words}`;
}

function tallyLines(tally: Tally, counts: [string, number][]): string[] {
  if (counts.length === 0) return [];
  const lines = counts.slice(0, LINES_PER_TALLY).map((count) => countLine(tally, count));
  const rest = counts.length - lines.length;
  return ['', HEADINGS[tally], ...lines, ...(rest > 0 ? [`          and ${rest} more; --json lists all`] : [])];
}
