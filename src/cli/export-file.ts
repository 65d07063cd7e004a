import { parseArgs } from 'node:util';
import { parseFingerprint } from '../audit/signing';
import { type Verification, type VerifyOptions, verifyExport } from '../audit/verify/verify-export';
import { openInput } from './files';
import { UsageError } from './terminal';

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
  const { stream, size } = await openInput(path);
  let shown = 0;
  function onProgress(bytes: number): void {
    const percent = Math.floor((100 * bytes) / size);
    if (percent > shown) process.stderr.write(`\rVerifying… ${percent}%`);
    shown = percent;
  }
  try {
    return await verifyExport(stream, {
      ...options,
      onProgress: process.stderr.isTTY && size ? onProgress : undefined,
    });
  } finally {
    if (shown) process.stderr.write('\r\x1b[K');
  }
}
