// The port to the worker. Chrome stops an idle worker even while a port is open, so the panel connects again.
import { batch } from '@preact/signals';
import { type Browser, browser } from 'wxt/browser';
import type { Assertion } from '../../protocol/assertion';
import type { Command, FromPanel } from '../../protocol/panel-commands';
import { PANEL_PORT, PANEL_PROTOCOL, type Reply, type ToPanel } from '../../protocol/panel-state';
import { activeTab, cards, isWorkerOutdated, log, panelState, unreachable } from './state';
import { t } from './text';

const TRIES_BEFORE_UNREACHABLE = 4;
const LONGEST_RETRY = 5000;

const awaited = new Map<number, (reply: Reply) => void>();
let port: Browser.runtime.Port | undefined;
let lastId = 0;
let failures = 0;
let watchedTabId: number | undefined;

export function connect(): Browser.runtime.Port {
  if (port) return port;
  port = browser.runtime.connect({ name: PANEL_PORT });
  port.onMessage.addListener(receive);
  port.onDisconnect.addListener(onDisconnect);
  if (watchedTabId !== undefined) void request({ type: 'watch_tab', tabId: watchedTabId });
  return port;
}

export function watchTab(tabId: number): void {
  if (tabId === watchedTabId) return;
  watchedTabId = tabId;
  activeTab.value = undefined;
  void request({ type: 'watch_tab', tabId });
}

/** A page without a gate does not tell the worker that it has come. */
export function tabLoaded(tabId: number): void {
  if (tabId === watchedTabId) void request({ type: 'watch_tab', tabId });
}

/** One command and its reply. It is never sent twice, because a worker that stopped may have carried it out. */
export function request(command: Command, assertion?: Assertion): Promise<Reply> {
  return new Promise((resolve) => {
    const message: FromPanel = { id: ++lastId, command, assertion };
    try {
      connect().postMessage(message);
      awaited.set(message.id, resolve);
    } catch {
      resolve(noAnswer());
    }
  });
}

function noAnswer(): Reply {
  return { ok: false, code: 'disconnected', message: t('kit_no_answer') };
}

function onDisconnect(): void {
  // Reading the error keeps Chrome from reporting it as unchecked.
  void browser.runtime.lastError;
  port = undefined;
  for (const resolve of awaited.values()) resolve(noAnswer());
  awaited.clear();
  unreachable.value = failures >= TRIES_BEFORE_UNREACHABLE;
  setTimeout(connect, Math.min(LONGEST_RETRY, 50 * 3 ** failures++));
}

function receive(message: ToPanel): void {
  failures = 0;
  batch(() => {
    unreachable.value = false;
    apply(message);
  });
}

function apply(message: ToPanel): void {
  switch (message.type) {
    case 'state':
      isWorkerOutdated.value = message.state.protocol !== PANEL_PROTOCOL;
      if (!isWorkerOutdated.value) panelState.value = message.state;
      break;
    case 'cards': {
      const known = new Map([...(cards.value ?? []), ...message.changed].map((card) => [card.id, card]));
      cards.value = message.ids.flatMap((id) => known.get(id) ?? []);
      break;
    }
    case 'tab':
      if (message.tab.tabId === watchedTabId) activeTab.value = message.tab;
      break;
    case 'log':
      log.value = { head: message.head };
      break;
    case 'reply':
      awaited.get(message.id)?.(message.reply);
      awaited.delete(message.id);
  }
}
