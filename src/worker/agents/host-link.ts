// The port to the native host, behind which the agents are. While it is open the browser keeps the worker running.
import { type Browser, browser } from 'wxt/browser';
import type { FromHost, ToHost } from '../../protocol/agent-messages';
import { HOST_NAME } from '../../protocol/agents';
import type { Core } from '../core';
import type { Client } from './server';

/** Wakes a worker that has stopped all the same, so that agents get through again. */
export const HOST_ALARM = 'host';
const RETRY_MS = 500;
/** In characters. The largest input is 1 MB, which JSON may spell out six times as long. */
const LONGEST_LINE = 24_000_000;

export type HostLink = { connect(): void };

export function createHostLink(core: Core): HostLink {
  let port: Browser.runtime.Port | undefined;

  function setRunning(isRunning: boolean): void {
    if (core.agents.hasHost === isRunning) return;
    core.agents.hasHost = isRunning;
    core.changes.dispatchEvent(new Event('state'));
  }

  function serve(opened: Browser.runtime.Port): void {
    const clients = new Map<number, { line: string; client: Promise<Client> }>();
    const post = (client: number) => (message: ToHost['message']) =>
      port === opened && opened.postMessage({ client, message });

    // Its first message has no part either, and says only that it runs.
    opened.onMessage.addListener(({ client: number, part, isLast }: FromHost) => {
      if (!core.agents.hasHost) browser.alarms.create(HOST_ALARM, { periodInMinutes: 0.5 });
      setRunning(true);
      if (part === undefined) return void clients.delete(number);
      const known = clients.get(number) ?? {
        line: '',
        client: import('./server').then(({ serveAgent }) => serveAgent(core, post(number))),
      };
      const line = (known.line + part).slice(0, LONGEST_LINE);
      clients.set(number, { ...known, line: isLast ? '' : line });
      if (isLast) known.client.then((client) => client.receive(line));
    });

    opened.onDisconnect.addListener(() => {
      // Reading it keeps the browser from reporting a host that is not installed.
      void browser.runtime.lastError;
      port = undefined;
      if (core.agents.hasHost) setTimeout(connect, RETRY_MS);
      else browser.alarms.clear(HOST_ALARM);
      setRunning(false);
    });
  }

  /** No agent ever reaches incognito. */
  function connect(): void {
    if (port || browser.extension.inIncognitoContext) return;
    port = browser.runtime.connectNative(HOST_NAME);
    serve(port);
  }

  return { connect };
}
