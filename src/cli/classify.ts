import { readFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { inspectDefinition } from '../analyzers/definition';
import { MODEL_FOLDER } from '../analyzers/model/files';
import { loadModel } from '../analyzers/model/model';
import { type RiskAnalyzer, riskAnalyzer } from '../analyzers/risk-analyzer';
import { messageOf } from '../protocol/message-of';
import { RISKS, type Risk } from '../protocol/tool';
import { packagePath } from './demo/package-path';
import { counted, printLines, UsageError } from './terminal';
import { readToolFile, type ToolEntry } from './tool-file';

const WIDEST_NAME = 40;

type Row = { name: string | null; risk: Risk; reason: string };

/** The package holds the model once, in the built extension. */
async function loadAnalyzer(): Promise<RiskAnalyzer> {
  try {
    return riskAnalyzer(await loadModel((file) => readFile(packagePath(`.output/chrome-mv3/${MODEL_FOLDER}/${file}`))));
  } catch (cause) {
    throw new Error(`The model cannot be loaded, so install Hatchway again. ${messageOf(cause)}`, { cause });
  }
}

async function rowOf(entry: ToolEntry, analyze: RiskAnalyzer): Promise<Row> {
  if ('problem' in entry) return { name: entry.name, risk: 'UNKNOWN', reason: entry.problem };
  const { risk, reason } = await analyze(entry.definition, '');
  return { name: entry.definition.name, risk, reason };
}

function flagsOf(entry: ToolEntry): string[] {
  const signals = 'definition' in entry ? inspectDefinition(entry.definition, '').signals : [];
  return signals.map(({ type, kind, path }) => `  Flagged: ${type} (${kind}) at ${path || '/'}`);
}

function table(rows: (Row & { flags: string[] })[]): string[] {
  const width = rows.reduce((widest, { name }) => Math.max(widest, Math.min(name?.length ?? 1, WIDEST_NAME)), 0);
  const counts = RISKS.map((risk) => `${rows.filter((row) => row.risk === risk).length} ${risk}`);
  return [
    ...rows.flatMap(({ name, risk, reason, flags }) => [
      `${(name ?? '?').padEnd(width)}  ${risk.padEnd(13)}  ${reason}`,
      ...flags,
    ]),
    `${counted(rows.length, 'tool')}: ${counts.join(', ')}`,
  ];
}

/** Prints the risk that the extension would give each tool of a file. */
export async function classify(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { json: { type: 'boolean' } } });
  const [file] = positionals;
  if (file === undefined || positionals.length > 1) throw new UsageError('Name one file, or - for standard input.');
  const entries = await readToolFile(file);
  for (const [at, entry] of entries.entries()) {
    if ('problem' in entry) process.stderr.write(`hatchway: Entry ${at + 1} cannot be read. ${entry.problem}\n`);
  }
  const analyze = await loadAnalyzer();
  const rows = [];
  for (const entry of entries)
    rows.push({ ...(await rowOf(entry, analyze)), flags: values.json ? [] : flagsOf(entry) });
  printLines(values.json ? rows.map(({ name, risk }) => JSON.stringify({ name, risk })) : table(rows));
  return 0;
}
