import { open } from 'node:fs/promises';
import type { Readable } from 'node:stream';

/** The size of standard input is not known, and reads 0. */
type Opened = { stream: Readable; size: number };

const OPEN_FAULTS = new Map([
  ['ENOENT', 'There is no such file'],
  ['EACCES', 'You may not read'],
]);

/** Streams a file, up to and including the byte at `end`. One that cannot be opened is an error that says why. */
export async function openFile(path: string, end?: number): Promise<Opened> {
  const file = await open(path).catch((cause: NodeJS.ErrnoException) => {
    throw new Error(`${OPEN_FAULTS.get(cause.code ?? '') ?? `Cannot open (${cause.code})`}: ${path}`, { cause });
  });
  const stats = await file.stat();
  if (!stats.isDirectory()) return { stream: file.createReadStream({ end }), size: stats.size };
  await file.close();
  throw new Error(`That is a folder, not a file: ${path}`);
}

/** A file, or standard input for `-`. */
export async function openInput(path: string): Promise<Opened> {
  return path === '-' ? { stream: process.stdin, size: 0 } : openFile(path);
}
