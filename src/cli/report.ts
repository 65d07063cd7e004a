import type { CutCall } from '../log/format/cut-calls';
import { Answers } from '../log/format/fleet/answers';
import { Report, TALLIES, type Tally } from '../log/format/report';
import { openGiven, parseExportArgs, verifySource } from './export-file';
import { printedAnswers } from './fleet/answer-lines';
import { printFleet, reviewFleet } from './fleet/review';
import { counted } from './terminal';
import { printVerification } from './verification';

const HEADINGS: Record<Tally, string> = {
  verdict: 'Verdicts',
  risk: 'Risk',
  decidedBy: 'Decided by',
  approval: 'Approvals',
  outcome: 'Outcomes',
  signal: 'Signals',
  agent: 'Agents',
  site: 'Sites',
  tool: 'Tools',
  other: 'Other events',
};
const LINES_PER_TALLY = 12;

export async function report(words: string[]): Promise<number> {
  const args = parseExportArgs(words);
  const { isFleet, source } = await openGiven(args);
  const [summary, answers] = [new Report(), new Answers()];
  if (isFleet) {
    const review = await reviewFleet(args, source, (install, rulesets) => {
      const answer = answers.reader(install, rulesets);
      summary.beginLog(install);
      return (event) => {
        summary.add(event);
        answer(event);
      };
    });
    const { members, lines } = printedAnswers(answers, review);
    return printFleet(review, args, {
      members: { ...figuresOf(summary), ...members },
      lines: [...lines, ...summaryLines(summary, 'these files')],
    });
  }
  const verification = await verifySource(source, {
    key: args.keys[0],
    onBatch({ events }) {
      for (const event of events) summary.add(event);
    },
  });
  return printVerification(verification, args, {
    members: figuresOf(summary),
    lines: summaryLines(summary, 'this file'),
  });
}

function figuresOf(summary: Report): object {
  const counts = TALLIES.map((tally) => [tally, Object.fromEntries(summary.counts(tally))]);
  return {
    calls: summary.calls,
    period: summary.period,
    outside: summary.cut.all(),
    counts: Object.fromEntries(counts),
  };
}

function cutLines(cuts: CutCall[], sentence: string): string[] {
  if (cuts.length === 0) return [];
  const lines = cuts.slice(0, LINES_PER_TALLY).map(({ call, tool, site, install }) => {
    return `          event ${call}: ${tool} on ${site}${install ? `, of ${install.slice(0, 12)}` : ''}`;
  });
  return ['', sentence, ...lines, ...moreLine(cuts.length - lines.length)];
}

const moreLine = (rest: number) => (rest > 0 ? [`          and ${rest} more; --json lists all`] : []);

function summaryLines(summary: Report, files: string): string[] {
  const { calls, period } = summary;
  const { start, rest } = summary.cut.all();
  return [
    '',
    `${counted(calls, 'call')}${period ? `, in events from ${period.first} to ${period.last}` : ''}.`,
    ...cutLines(
      rest,
      `The rest of ${counted(rest.length, 'call')} lies outside ${files}, so the outcome is not known here:`,
    ),
    ...cutLines(
      start,
      `The start of ${counted(start.length, 'call')} lies outside ${files}, so only what followed is counted:`,
    ),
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
  return ['', HEADINGS[tally], ...lines, ...moreLine(counts.length - lines.length)];
}
