import type { Browser } from 'wxt/browser';

export type Connection = { receive(message: unknown): void; close(): void };

/**
 * Serves a port once the worker is ready, keeping what arrives before. A port that `accept` turns down, or that
 * meets a worker which cannot start, is closed unanswered.
 */
export function servePort(port: Browser.runtime.Port, accept: () => Promise<Connection | undefined>): void {
  const early: unknown[] = [];
  let connection: Connection | undefined;
  let isClosed = false;
  port.onMessage.addListener((message) => (connection ? connection.receive(message) : early.push(message)));
  port.onDisconnect.addListener(() => {
    isClosed = true;
    connection?.close();
  });
  accept()
    .catch((error) => void console.error(error))
    .then((accepted) => {
      if (!accepted) return port.disconnect();
      connection = accepted;
      for (const message of early.splice(0)) accepted.receive(message);
      if (isClosed) accepted.close();
    });
}
