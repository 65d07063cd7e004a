import { open } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { isWhole, type Scope } from '../audit/export-format';
import { parseFingerprint } from '../audit/signing';
import { type Verification, type VerifyOptions, verifyExport } from '../audit/verify/verify-export';
import { printable, UsageError } from './terminal';

const OPEN_FAULTS = new Map([
  ['ENOENT', 'There is no such file'],
  ['EACCES', 'You may not read'],
]);

/** `others` are the files that a command takes after the export. `usage` is the error for any other number of them. */
export function parseExportArgs(args: string[], { others = 0, usage = 'Give one exported file.' } = {}) {
  const options = { key: { type: 'string' }, json: { type: 'boolean' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [path, ...otherPaths] = positionals;
  if (path === undefined || otherPaths.length !== others) throw new UsageError(usage);
  const key = values.key === undefined ? undefined : parseFingerprint(values.key);
  if (values.key !== undefined && !key) throw new UsageError('--key takes a whole fingerprint: 64 hexadecimal digits.');
  return { path, otherPaths, key, json: values.json === true };
}

/** Streams a file, or standard input for `-`, through the verifier. A terminal is shown the progress. */
export async function verifyFile(path: string, options: VerifyOptions): Promise<Verification> {
  const { chunks, size } = path === '-' ? { chunks: process.stdin, size: 0 } : await openFile(path);
  let shown = 0;
  function onProgress(bytes: number): void {
    const percent = Math.floor((100 * bytes) / size);
    if (percent > shown) process.stderr.write(`\rVerifying… ${percent}%`);
    shown = percent;
  }
  try {
    return await verifyExport(chunks, {
      ...options,
      onProgress: process.stderr.isTTY && size ? onProgress : undefined,
    });
  } finally {
    if (shown) process.stderr.write('\r\x1b[K');
  }
}

async function openFile(path: string) {
  const file = await open(path).catch((cause: NodeJS.ErrnoException) => {
    throw new Error(`${OPEN_FAULTS.get(cause.code ?? '') ?? `Cannot open (${cause.code})`}: ${path}`, { cause });
  });
  const stats = await file.stat();
  if (!stats.isDirectory()) return { chunks: file.createReadStream(), size: stats.size };
  await file.close();
  throw new Error(`That is a folder, not a file: ${path}`);
}

export function verdictLines(verification: Verification, isKeyKnown: boolean): string[] {
  if (!verification.intact) return [`BROKEN: ${verification.problem.message}`];
  const { events, absent, scope, head, checkpoints, assertions, fingerprint, exported } = verification;
  const why = isWhole(scope) ? 'pruned or erased, as the log records' : 'out of scope, pruned or erased';
  return [
    `Intact: ${events} ${events === 1 ? 'event' : 'events'}, exported ${exported}.`,
    `Scope:    ${scopeText(scope)}`,
    ...(absent > 0 ? [`Absent:   ${absent} (${why})`] : []),
    `Head:     event ${head.seq}, ${head.hash}`,
    `Checked:  checkpoints ${checkpoints}, passkey assertions ${assertions}`,
    `Key:      ${fingerprint}`,
    isKeyKnown
      ? '          It is the key you gave.'
      : '          Anyone can sign with a key of their own. To know who signed, pass --key FINGERPRINT.',
  ];
}

function scopeText(scope: Scope): string {
  if (isWhole(scope)) return 'the whole log';
  const { site, from, to } = scope;
  const limits = [site && `site ${site}`, from && `from ${from}`, to && `before ${to}`];
  return `partial, filtered to ${limits.filter(Boolean).join(', ')}`;
}

export function printLines(lines: string[]): void {
  process.stdout.write(`${lines.map(printable).join('\n')}\n`);
}
