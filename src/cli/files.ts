import { open } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { decodeText } from '../protocol/decode-text';

/** The size of standard input is not known, and reads 0. */
type Opened = { stream: Readable; size: number };

const OPEN_FAULTS = new Map([
  ['ENOENT', 'There is no such file'],
  ['EACCES', 'You may not read'],
]);

/** Streams a file. One that cannot be opened is an error that says why. */
export async function openFile(path: string): Promise<Opened> {
  const file = await open(path).catch((cause: NodeJS.ErrnoException) => {
    throw new Error(`${OPEN_FAULTS.get(cause.code ?? '') ?? `Cannot open (${cause.code})`}: ${path}`, { cause });
  });
  const stats = await file.stat();
  if (!stats.isDirectory()) return { stream: file.createReadStream(), size: stats.size };
  await file.close();
  throw new Error(`That is a folder, not a file: ${path}`);
}

/** A file, or standard input for `-`. */
export async function openInput(path: string): Promise<Opened> {
  return path === '-' ? { stream: process.stdin, size: 0 } : openFile(path);
}

/** All of a stream, or nothing if it has more than `most` bytes. It stops reading there. */
export async function bytesUpTo(stream: Readable, most: number): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > most) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** A key, or settings. */
export async function readSmallFile(path: string): Promise<Buffer> {
  const bytes = await bytesUpTo((await openFile(path)).stream, 2 ** 20);
  if (!bytes) throw new Error(`That file is larger than 1 MB: ${path}`);
  return bytes;
}

export const readSmallText = async (path: string) => decodeText(await readSmallFile(path), path);
