import { buffer } from 'node:stream/consumers';
import { parseArgs } from 'node:util';
import { inspectDefinition } from '../analyzers/definition';
import { assessDefinition } from '../analyzers/risk';
import { decodeText } from '../protocol/decode-text';
import { positionOfInvalidBytes } from '../protocol/file-position';
import { messageOf } from '../protocol/message-of';
import { RISKS, type Risk } from '../protocol/tool';
import { openInput } from './files';
import { counted, printLines, UsageError } from './terminal';
import { readTools, type ToolEntry } from './tool-file';

const WIDEST_NAME = 40;

function classOf(entry: ToolEntry): { name: string | null; risk: Risk; reason: string } {
  if ('problem' in entry) return { name: entry.name, risk: 'UNKNOWN', reason: entry.problem };
  const { risk, reason } = assessDefinition(entry.definition, '');
  return { name: entry.definition.name, risk, reason };
}

function flagsOf(entry: ToolEntry): string[] {
  const signals = 'definition' in entry ? inspectDefinition(entry.definition, '').signals : [];
  return signals.map(({ type, kind, path }) => `  Flagged: ${type} (${kind}) at ${path || '/'}`);
}

function table(entries: ToolEntry[]): string[] {
  const rows = entries.map((entry) => ({ ...classOf(entry), flags: flagsOf(entry) }));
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

function textOf(bytes: Uint8Array): string {
  try {
    return decodeText(bytes);
  } catch (cause) {
    const { line, column } = positionOfInvalidBytes(bytes);
    throw new Error(`Line ${line}, column ${column}: ${messageOf(cause)}`, { cause });
  }
}

/** Prints the risk that the extension would give each tool of a file. */
export async function classify(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { json: { type: 'boolean' } } });
  const [file] = positionals;
  if (file === undefined || positionals.length > 1) throw new UsageError('Name one file, or - for standard input.');
  const { stream } = await openInput(file);
  const entries = readTools(textOf(await buffer(stream)));
  for (const [at, entry] of entries.entries()) {
    if ('problem' in entry) process.stderr.write(`hatchway: Entry ${at + 1} cannot be read. ${entry.problem}\n`);
  }
  const lines = values.json
    ? entries.map(classOf).map(({ name, risk }) => JSON.stringify({ name, risk }))
    : table(entries);
  printLines(lines);
  return 0;
}
