import { type Browser, browser } from 'wxt/browser';
import * as z from 'zod/mini';
import { GATE_PORT } from '../protocol/gate-port';
import { HOLD_PORT } from '../protocol/hold';
import { once } from '../protocol/once';
import { PANEL_PORT } from '../protocol/panel-state';
import { createHostLink, HOST_ALARM } from './agents/host-link';
import { drawAttention, openPanelFromNotification } from './attention';
import { openCore } from './core';
import { FORWARD_ALARM } from './forwarding';
import { refuseCalls } from './gates/no-database';
import { followRules } from './gates/relisting';
import { serveGate } from './gates/server';
import { paintFault } from './guard/badge';
import { inspectAllTabs } from './guard/presence';
import { serveHeldPage } from './holds/server';
import { isSidePanel } from './panel/identity';
import type { PanelServer } from './panel/server';
import { servePort } from './ports';
import { ALARMS, keepSchedule } from './schedule';

const FIND_HOST_MS = 300;

async function openWorker(watchTabs: (on: boolean) => void) {
  const core = await openCore();
  // No event says that the extension was switched on again.
  if (core.session.isNew) Promise.all([setUp(), inspectAllTabs()]).catch(console.error);
  core.calls.tell({ type: 'woke' });
  drawAttention(core);
  followRules(core);
  core.calls.onChange(core.holds.inForce);
  for (const type of ['state', 'sites']) core.changes.addEventListener(type, core.holds.inForce);
  core.holds.inForce();
  core.rulebook.onChange(core.forwarding.followPolicy);
  core.forwarding.followPolicy();
  const schedule = keepSchedule(core, watchTabs);
  const host = createHostLink(core);
  // Not at once, because a call may be waiting for this worker.
  setTimeout(host.connect, FIND_HOST_MS);
  let panelServer: Promise<PanelServer> | undefined;
  return {
    schedule,
    guard: core.guard,
    forward: core.forwarding.flush,
    serveGate: (port: Browser.runtime.Port) => serveGate(core, port),
    serveHeldPage: (port: Browser.runtime.Port) => serveHeldPage(core, port),
    async servePanel(port: Browser.runtime.Port) {
      panelServer ??= import('./panel/server').then(({ createPanelServer }) => createPanelServer(core, host));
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
      paintFault().catch(console.error);
      throw error;
    });
    return opening;
  }

  const onTabUpdated = (tabId: number, { status }: { status?: string }) =>
    status && worker().then(({ schedule }) => schedule.tabChanged(tabId));
  const onTabRemoved = (tabId: number) => worker().then(({ schedule }) => schedule.tabClosed(tabId));

  /** Tabs are watched only while a call is open, an outcome waits or a page is held, or every page that loads would wake the worker. */
  function watchTabs(on: boolean): void {
    const { onUpdated, onRemoved } = browser.tabs;
    if (onUpdated.hasListener(onTabUpdated) === on) return;
    onUpdated[on ? 'addListener' : 'removeListener'](onTabUpdated);
    onRemoved[on ? 'addListener' : 'removeListener'](onTabRemoved);
  }

  async function accept(port: Browser.runtime.Port) {
    if (port.name === GATE_PORT) {
      return worker().then(
        (opened) => opened.serveGate(port),
        (fault) => refuseCalls(port, fault),
      );
    }
    if (port.name === HOLD_PORT) return (await worker()).serveHeldPage(port);
    return port.name === PANEL_PORT && (await isSidePanel(port.sender)) ? (await worker()).servePanel(port) : undefined;
  }

  // First, so that the browser opens the database while the listeners' APIs are being built.
  worker().catch(console.error);
  watchTabs(true);
  browser.runtime.onConnect.addListener((port) => servePort(port, () => accept(port)));
  browser.runtime.onInstalled.addListener(setUp);
  browser.runtime.onStartup.addListener(setUp);
  browser.alarms.onAlarm.addListener(async ({ name }) => {
    const { schedule, forward } = await worker();
    if (name === ALARMS.hourly) await Promise.all([schedule.hourly(), forward()]);
    else if (name === FORWARD_ALARM) await forward();
    else if (name !== HOST_ALARM) schedule.tick();
  });
  browser.permissions.onAdded.addListener(async () => (await worker()).guard.accessGained());
  browser.permissions.onRemoved.addListener(async (removed) => (await worker()).guard.access.check(removed));
  browser.notifications.onClicked.addListener(openPanelFromNotification);
  const openPanel = (tab?: Browser.tabs.Tab) => tab && browser.sidePanel.open({ windowId: tab.windowId });
  browser.commands.onCommand.addListener((_command, tab) => openPanel(tab));
  // Only until `setUp` has told the browser to open the panel itself, so a worker that is woken need not build this API.
  const isInstalling = Reflect.get(globalThis, 'serviceWorker').state !== 'activated';
  if (isInstalling) browser.action.onClicked.addListener(openPanel);
}
