import { parseArgs } from 'node:util';
import { parseFingerprint } from '../log/format/signing';
import { type Verification, type VerifyOptions, verifyExport } from '../log/format/verify/verify-export';
import { isFolder, openSource, type Source } from './fleet/sources';
import { UsageError } from './terminal';

export type ExportArgs = { paths: string[]; keys: string[]; json: boolean; quietDays: number; as?: string };

const OPTIONS = {
  key: { type: 'string', multiple: true },
  json: { type: 'boolean' },
  'quiet-days': { type: 'string', default: '7' },
} as const;

/** `own` are the options that only this command has. */
export function parseExportArgs(args: string[], own?: { as: { type: 'string' } }): ExportArgs {
  const { values, positionals: paths } = parseArgs({ args, options: { ...OPTIONS, ...own }, allowPositionals: true });
  if (paths.length === 0) throw new UsageError("Give an export, a collector's file, or a folder of them.");
  if (paths.filter((path) => path === '-').length > 1) throw new UsageError('Standard input can be read only once.');
  const keys = (values.key ?? []).map((key) => parseFingerprint(key) ?? '');
  if (keys.includes('')) throw new UsageError('--key takes a whole fingerprint: 64 hexadecimal digits.');
  const quietDays = Number(values['quiet-days']);
  if (!(quietDays > 0)) throw new UsageError('--quiet-days takes a number of days above 0.');
  return { paths, keys, json: values.json === true, quietDays, as: values.as?.toString() };
}

/** One export is verified by itself, and anything else as a fleet. `source` is the one file, if one was given. */
export async function openGiven({
  paths,
  keys,
}: ExportArgs): Promise<{ isFleet: true; source?: Source } | { isFleet: false; source: Source }> {
  const [path = ''] = paths;
  if (paths.length > 1 || (await isFolder(path))) return { isFleet: true };
  const source = await openSource(path);
  return { isFleet: source.kind === 'collector' || keys.length > 1, source };
}

/** Streams an export through the verifier. A terminal is shown the progress. */
export async function verifySource({ chunks, size }: Source, options: VerifyOptions): Promise<Verification> {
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
