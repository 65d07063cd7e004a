// The files that a command was given, and which kind each is.
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { isOtlp } from '../../log/format/fleet/otlp-lines';
import { decoderFor } from '../../protocol/decode-text';
import { openInput } from '../files';

export type Source = {
  kind: 'export' | 'collector' | 'empty';
  path: string;
  size: number;
  chunks: AsyncIterable<Uint8Array>;
};

const LOG_NAME = /\.(?:json|jsonl|ndjson|log)(?:[.-]\d+)?$/i;
const TELLING_BYTES = 2 * 1024 * 1024;

export const isFolder = async (path: string) => (await stat(path).catch(() => undefined))?.isDirectory() === true;

/** Of a folder, its logs at any depth. Hidden files and folders are the system's. */
export async function filesOf(path: string): Promise<{ logs: string[]; others: string[] }> {
  if (!(await isFolder(path))) return { logs: [path], others: [] };
  const files: string[] = [];
  for (const name of (await readdir(path, { recursive: true })).sort()) {
    const isHidden = name.split(/[/\\]/).some((part) => part.startsWith('.') || part === '__MACOSX');
    if (!isHidden && !(await isFolder(join(path, name)))) files.push(join(path, name));
  }
  return { logs: files.filter((file) => LOG_NAME.test(file)), others: files.filter((file) => !LOG_NAME.test(file)) };
}

/** A rotation that empties a file under its writer leaves zeros up to where the writer goes on. */
function pastHole(start: Buffer): Buffer {
  const end = start.findIndex((byte) => byte !== 0);
  return end > 1 ? start.subarray(end) : start;
}

/** Looks at the start of a file, or of standard input for `-`, and gives all of it. */
export async function openSource(path: string): Promise<Source> {
  const { stream, size } = await openInput(path);
  const rest: AsyncIterator<Buffer> = stream[Symbol.asyncIterator]();
  let start = Buffer.alloc(0);
  while (start.length < TELLING_BYTES) {
    const { done, value } = await rest.next();
    if (done) break;
    start = Buffer.concat([start, value]);
  }
  async function* from(first: Buffer): AsyncGenerator<Uint8Array> {
    try {
      if (first.length) yield first;
      yield* { [Symbol.asyncIterator]: () => rest };
    } finally {
      stream.destroy();
    }
  }
  const written = pastHole(start);
  if (isOtlp(decoderFor(written, { fatal: false }).decode(written)))
    return { kind: 'collector', path, size, chunks: from(written) };
  return { kind: start.length ? 'export' : 'empty', path, size, chunks: from(start) };
}
