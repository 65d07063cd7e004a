// The way from a command to the worker, through whichever host is running.
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as pause } from 'node:timers/promises';
import type { AgentReply, ToAgent } from '../../protocol/agent-messages';
import { parseJson } from '../../protocol/json';
import { hasCode, privateFolder } from './home';
import type { HostAddress } from './host';

/** `unsent`: no host could be reached. `lost`: the connection ended after the message had gone out. */
export type Outcome = AgentReply | 'unsent' | 'lost';

/** Long enough for a worker that restarts to start its host again. */
const FINDING = { tries: 25, ms: 100 };

/** The browser that was started first is the person's everyday one, more likely than a later one is. */
async function findHost(): Promise<Socket | undefined> {
  const folder = privateFolder('hosts');
  const hosts = readdirSync(folder)
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) => addressIn(join(folder, name)))
    .sort((a, b) => a.startedAt - b.startedAt);
  for (const { path, token, file } of hosts) {
    const socket = connect(path);
    try {
      await once(socket, 'connect');
      socket.write(`${token}\n`);
      return socket;
    } catch (error) {
      // A host that was killed leaves its files behind.
      if (hasCode(error, 'ECONNREFUSED') || hasCode(error, 'ENOENT'))
        for (const left of [file, file.replace(/json$/, 'sock')]) rmSync(left, { force: true });
    }
  }
  return undefined;
}

function addressIn(file: string): (HostAddress & { file: string })[] {
  try {
    return [{ ...JSON.parse(readFileSync(file, 'utf8')), file }];
  } catch {
    // Its host is just writing or removing it.
    return [];
  }
}

export function createBrowserLink() {
  const waiting = new Map<number, (outcome: Outcome) => void>();
  let connecting: Promise<Socket | undefined> | undefined;
  let count = 0;

  async function open(): Promise<Socket | undefined> {
    let socket = await findHost();
    for (let tries = FINDING.tries; !socket && tries; tries--) socket = await pause(FINDING.ms).then(findHost);
    if (!socket) {
      connecting = undefined;
      return undefined;
    }
    const lines = createInterface({ input: socket }).on('error', () => socket.destroy());
    lines.on('line', (line) => {
      const message = parseJson(line) as ToAgent | undefined;
      if (message) waiting.get(message.id)?.(message.reply);
    });
    return socket.on('close', () => {
      connecting = undefined;
      for (const settle of [...waiting.values()]) settle('lost');
    });
  }

  return {
    /** A message is sent once, and never again. `sent` is told its id. */
    async ask(message: object, sent?: (id: number) => void): Promise<Outcome> {
      connecting ??= open();
      const socket = await connecting;
      if (!socket || socket.destroyed) return 'unsent';
      const id = ++count;
      const outcome = new Promise<Outcome>((resolve) => waiting.set(id, resolve));
      socket.write(`${JSON.stringify({ ...message, id })}\n`);
      sent?.(id);
      return outcome.finally(() => waiting.delete(id));
    },
    close: async () => void (await connecting)?.end(),
  };
}
