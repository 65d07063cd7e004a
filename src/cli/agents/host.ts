// The native messaging host. The browser starts it, and it passes lines between the worker and each `hatchway mcp`.
// It reads none of them.
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { FromHost, ToHost } from '../../protocol/agent-messages';
import { privateFolder, randomSecret } from './home';

/** How a running host is reached. A client's first line is the `token`, since a Windows pipe has no private folder. */
export type HostAddress = { path: string; token: string; startedAt: number };

/** In characters, each of which JSON may spell in six bytes. */
const LONGEST_PART = 170_000;
const LONGEST_SOCKET_PATH = 100;
const HEADER = 4;

function tell(message: FromHost): void {
  const body = Buffer.from(JSON.stringify(message));
  process.stdout.write(Buffer.concat([Buffer.from(Uint32Array.of(body.length).buffer), body]));
}

/** Each of the browser's messages comes after its length. */
async function* fromBrowser(): AsyncGenerator<ToHost> {
  let [chunks, size, needed]: [Buffer[], number, number] = [[], 0, HEADER];
  for await (const chunk of process.stdin) {
    chunks.push(chunk);
    size += chunk.length;
    while (size >= needed) {
      const all = chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
      const end = HEADER + all.readUInt32LE();
      const isWhole = size >= end;
      if (isWhole) yield JSON.parse(all.toString('utf8', HEADER, end));
      [chunks, size, needed] = isWhole ? [[all.subarray(end)], size - end, HEADER] : [[all], size, end];
    }
  }
}

/** Gives the path, and the folder to remove with it where a long home leaves no room for a socket's name. */
function socketPath(folder: string): [path: string, temporary?: string] {
  if (process.platform === 'win32') return [`\\\\.\\pipe\\hatchway-${randomSecret()}`];
  const path = join(folder, `${process.pid}.sock`);
  const temporary =
    Buffer.byteLength(path) > LONGEST_SOCKET_PATH ? mkdtempSync(join(tmpdir(), 'hatchway-')) : undefined;
  return [temporary ? join(temporary, 'host.sock') : path, temporary];
}

export async function host(): Promise<number> {
  const folder = privateFolder('hosts');
  const [[path, temporary], token] = [socketPath(folder), randomSecret()];
  const note = join(folder, `${process.pid}.json`);
  const clients = new Map<number, Socket>();
  let count = 0;

  const server = createServer((socket) => {
    const client = ++count;
    socket.on('close', () => clients.delete(client) && tell({ client }));
    const lines = createInterface({ input: socket }).on('error', () => socket.destroy());
    lines.on('line', (line) => {
      if (!clients.has(client)) return void (line === token ? clients.set(client, socket) : socket.destroy());
      for (let at = 0; at < line.length; at += LONGEST_PART)
        tell({ client, part: line.slice(at, at + LONGEST_PART), isLast: at + LONGEST_PART >= line.length });
    });
  });

  const removeSocket = () =>
    process.platform === 'win32' || rmSync(temporary ?? path, { force: true, recursive: true });
  if (!temporary) removeSocket();
  await new Promise<void>((resolve, reject) => server.once('error', reject).listen(path, resolve));
  if (process.platform !== 'win32') chmodSync(path, 0o600);
  writeFileSync(note, JSON.stringify({ path, token, startedAt: Date.now() } satisfies HostAddress), { mode: 0o600 });
  process.on('exit', () => {
    rmSync(note, { force: true });
    removeSocket();
  });
  process.on('SIGTERM', () => process.exit());
  tell({ client: 0 });

  for await (const { client, message } of fromBrowser()) clients.get(client)?.write(`${JSON.stringify(message)}\n`);
  process.exit();
}
