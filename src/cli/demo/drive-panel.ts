import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import type { CDPSession, ElementHandle, Page, Target } from 'puppeteer-core';

const TIMEOUT = 30_000;

/** Gives the real side panel beside `page`, to drive. The panel then warns of a debugging client. */
export const openPanel = async (page: Page, extensionId: string) => (await showPanel(page, extensionId)).asPage();

/** Presses the toolbar button, and waits for the side panel without attaching to it. */
export async function showPanel(page: Page, extensionId: string): Promise<Target> {
  const browser = page.browser();
  const extension = (await browser.extensions()).get(extensionId);
  if (!extension) throw new Error('The browser has not loaded Hatchway.');
  const target = (path: string, part: string) =>
    browser
      .waitForTarget((found) => found.url().startsWith(`chrome-extension://${extensionId}/${path}`))
      .catch((cause) => {
        throw new Error(`Hatchway's ${part} did not start.`, { cause });
      });
  // The button does nothing until the worker has told the browser that it opens the panel.
  // It is sought anew each time, since the browser may just be replacing it.
  async function isReady(): Promise<unknown> {
    const worker = await (await target('background.js', 'worker')).worker();
    return worker?.evaluate('chrome.sidePanel.getPanelBehavior().then((set) => set.openPanelOnActionClick)');
  }
  // A worker that has only just started has no globals yet.
  for (const deadline = Date.now() + TIMEOUT; !(await isReady().catch(() => false)); await pause(25)) {
    if (Date.now() > deadline) throw new Error("Hatchway's worker did not start.");
  }
  await extension.triggerAction(page);
  return target('sidepanel.html', 'side panel');
}

/** Gives the first card's Approve button, once the card has been in view for long enough to arm it. */
export async function armedApprove(panel: Page): Promise<ElementHandle> {
  await showView(panel, 'Approvals');
  const button = await control(panel, 'button', 'Approve').waitHandle();
  if (!(await button.isIntersectingViewport({ threshold: 1 }))) await button.scrollIntoView();
  await panel.waitForFunction((element) => element.ariaDisabled !== 'true', { polling: 50 }, button);
  return button;
}

/** Input through the DevTools protocol is trusted, as a person's is. */
export async function pressApprove(panel: Page): Promise<void> {
  await (await armedApprove(panel)).click();
}

/** Presses Export JSON, and gives the text of the file that it downloads. */
export async function exportLog(panel: Page): Promise<string> {
  const downloadPath = await mkdtemp(join(tmpdir(), 'hatchway-export-'));
  const session = await panel.browser().target().createCDPSession();
  try {
    await session.send('Browser.setDownloadBehavior', { behavior: 'allowAndName', downloadPath, eventsEnabled: true });
    await showView(panel, 'Activity');
    const [file] = await Promise.all([nextDownload(session), control(panel, 'button', 'Export JSON').click()]);
    return await readFile(join(downloadPath, file), 'utf8');
  } finally {
    await session.detach();
    await rm(downloadPath, { recursive: true, force: true });
  }
}

function nextDownload(session: CDPSession): Promise<string> {
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('The export did not download.')), TIMEOUT).unref();
    session.on('Browser.downloadProgress', ({ guid, state }) => {
      if (state === 'completed') resolve(guid);
      if (state === 'canceled') reject(new Error('The browser cancelled the export.'));
    });
  });
}

function showView(panel: Page, name: string): Promise<void> {
  return control(panel, 'tab', name).click();
}

function control(panel: Page, role: string, name: string) {
  return panel.locator(`::-p-aria([name="${name}"][role="${role}"])`);
}
