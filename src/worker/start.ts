import { type Browser, browser } from 'wxt/browser';
import * as z from 'zod/mini';
import { GATE_PORT } from '../protocol/gate-port';
import { once } from '../protocol/once';
import { PANEL_PORT } from '../protocol/panel-state';
import { drawAttention, openPanelFromNotification } from './attention';
import { createApprovedResults } from './calls/approved';
import { createAsks } from './calls/asks';
import { applyConsequences } from './calls/consequences';
import { openCore } from './core';
import { refuseCalls } from './gates/out-of-order';
import { createGateServer } from './gates/server';
import { ALARMS, keepHouse } from './housekeeping';
import { inspectOlderTabs } from './injection';
import { isSidePanel } from './panel/identity';
import type { PanelServer } from './panel/server';
import { servePort } from './ports';

async function openWorker(watchTabs: (on: boolean) => void) {
  const core = await openCore();
  // No event says that the extension was switched on again.
  if (core.sealed.isNewSession) Promise.all([setUp(), inspectOlderTabs()]).catch(console.error);
  const asks = createAsks(core);
  const approved = createApprovedResults(core);
  applyConsequences(core);
  drawAttention(core);
  const house = keepHouse(core, asks, approved, watchTabs);
  let panelServer: Promise<PanelServer> | undefined;
  return {
    house,
    serveGate: createGateServer(core, asks, approved, house.resumed),
    async servePanel(port: Browser.runtime.Port) {
      panelServer ??= import('./panel/server').then(({ createPanelServer }) => createPanelServer(core));
      return (await panelServer)(port);
    },
  };
}

const setUp = once(async () => {
  await browser.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });
  await browser.alarms.create(ALARMS.hourly, { delayInMinutes: 1, periodInMinutes: 60 });
  // Content scripts share a process with their page.
  await browser.storage.local.setAccessLevel({ accessLevel: 'TRUSTED_CONTEXTS' });
});

/** Only listeners that are added in the worker's first turn can wake it. */
export function startWorker(): void {
  z.config({ jitless: true });
  let opening: ReturnType<typeof openWorker> | undefined;

  /** A start that failed is tried again with the next event. */
  function worker() {
    opening ??= openWorker(watchTabs).catch((error) => {
      opening = undefined;
      throw error;
    });
    return opening;
  }

  const onTabUpdated = (tabId: number, { status }: { status?: string }) =>
    status && worker().then(({ house }) => house.tabChanged(tabId));
  const onTabRemoved = (tabId: number) => worker().then(({ house }) => house.tabClosed(tabId));

  /** Tabs are watched only while an outcome waits, or every page that loads would wake the worker. */
  function watchTabs(on: boolean): void {
    const { onUpdated, onRemoved } = browser.tabs;
    if (onUpdated.hasListener(onTabUpdated) === on) return;
    onUpdated[on ? 'addListener' : 'removeListener'](onTabUpdated);
    onRemoved[on ? 'addListener' : 'removeListener'](onTabRemoved);
  }

  async function accept(port: Browser.runtime.Port) {
    if (port.name === GATE_PORT) {
      return worker().then(
        ({ serveGate }) => serveGate(port),
        (fault) => refuseCalls(port, fault),
      );
    }
    return port.name === PANEL_PORT && (await isSidePanel(port.sender)) ? (await worker()).servePanel(port) : undefined;
  }

  // First, so that the browser opens the database while the listeners' APIs are being built.
  worker().catch(console.error);
  watchTabs(true);
  browser.runtime.onConnect.addListener((port) => servePort(port, () => accept(port)));
  browser.runtime.onInstalled.addListener(setUp);
  browser.runtime.onStartup.addListener(setUp);
  browser.alarms.onAlarm.addListener(async ({ name }) => {
    const { house } = await worker();
    if (name === ALARMS.hourly) await house.hourly();
    else house.tick();
  });
  browser.notifications.onClicked.addListener(openPanelFromNotification);
  const openPanel = (tab?: Browser.tabs.Tab) => tab && browser.sidePanel.open({ windowId: tab.windowId });
  browser.commands.onCommand.addListener((_command, tab) => openPanel(tab));
  // Only until `setUp` has told the browser to open the panel itself, so a worker that is woken need not build this API.
  const isInstalling = Reflect.get(globalThis, 'serviceWorker').state !== 'activated';
  if (isInstalling) browser.action.onClicked.addListener(openPanel);
}
