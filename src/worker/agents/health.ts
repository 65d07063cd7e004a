import { browser } from 'wxt/browser';
import type { Health } from '../../protocol/agent-messages';
import type { Core } from '../core';
import { pause, within } from '../waiting';

const PATIENCE_MS = 1000;

/** A worker has no WebMCP of its own, so an open page is asked whether it has the browser's. */
async function hasWebMcp(): Promise<boolean | undefined> {
  const tabs = await browser.tabs.query({
    url: ['https://*/*', 'http://*.localhost/*', 'http://127.0.0.1/*'],
    discarded: false,
  });
  const asked = tabs.slice(0, 5).map(async ({ id: tabId = -1 }) => {
    const [frame] = await browser.scripting.executeScript({
      target: { tabId },
      func: () => 'modelContext' in document,
    });
    return frame?.result;
  });
  return within(PATIENCE_MS, Promise.any(asked));
}

/** A tab that does not answer in time stays `unknown`. A discarded one loads afresh, and is left out. */
async function countTabs({ guard }: Core): Promise<Health['tabs']> {
  const ids = (await browser.tabs.query({ discarded: false })).flatMap(({ id }) => id ?? []);
  await Promise.race([Promise.all(ids.map(guard.look)), pause(PATIENCE_MS)]);
  const counts: Health['tabs'] = {};
  for (const { is } of ids.map(guard.statusOf)) counts[is] = (counts[is] ?? 0) + 1;
  return counts;
}

/** It needs no credential, so it names no site, tab or agent. */
export async function healthOf(core: Core): Promise<Health> {
  const [tabs, isWebMcpOn] = await Promise.all([countTabs(core), hasWebMcp(), core.guard.access.known()]);
  return {
    version: browser.runtime.getManifest().version,
    id: browser.runtime.id,
    browser: Number(/Chrome\/(\d+)/.exec(navigator.userAgent)?.[1]),
    hasSiteAccess: core.guard.access.isOn(),
    hasWebMcp: isWebMcpOn,
    tabs,
    paired: core.agents.all().length,
  };
}
