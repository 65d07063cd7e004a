import { setTimeout as sleep } from 'node:timers/promises';
import { connectToWorker, readTable, sendCommand } from '../../browser/support/in-panel.js';
import { fromRoot, importSource } from './source.js';
import { openTab } from './tab.js';
import { until } from './waiting.js';

const { launchBrowser } = await importSource('src/cli/demo/launch.ts');
const { openPanel } = await importSource('src/cli/demo/drive-panel.ts');

export const NONE = { name: 'no extension' };
export const FLOOR = { name: 'floor', extensionPath: fromRoot('tests/bench/floor') };
export const HATCHWAY = { name: 'Hatchway', extensionPath: fromRoot('.output/chrome-mv3') };

const REST = { windowMs: 100, cpuSeconds: 0.015, mostWindows: 100 };

/** Gives `work` a fresh browser for each of `kinds`. */
export async function withArms(kinds, work) {
  const browsers = [];
  const starts = kinds.map(async ({ name, ...options }) => {
    const { browser, extensionId } = await launchBrowser({ headless: true, ...options });
    browsers.push(browser);
    return { name, ...(await armOf(browser, extensionId)) };
  });
  try {
    return await work(await Promise.all(starts));
  } finally {
    await Promise.allSettled(starts);
    await Promise.all(browsers.map((browser) => browser.close()));
  }
}

async function armOf(browser, extensionId) {
  const root = await browser.target().createCDPSession();
  const find = async (holds) => (await root.send('Target.getTargets')).targetInfos.find(holds);
  const findWorker = () => find(({ type, url }) => type === 'service_worker' && url.includes(extensionId));
  const findPanel = () => find(({ url }) => url.includes(`${extensionId}/sidepanel.html`));
  const cpuSeconds = async () =>
    (await root.send('SystemInfo.getProcessInfo')).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  if (extensionId) await until(findWorker, 'the worker');

  /** Puppeteer holds each new worker until it has looked at it, which would be timed as part of a cold start. */
  const ignoreNewWorkers = () =>
    root.connection().send('Target.setAutoAttach', {
      autoAttach: true,
      waitForDebuggerOnStart: true,
      flatten: true,
      filter: [{ type: 'page', exclude: true }, { type: 'service_worker', exclude: true }, {}],
    });

  async function inWorker(work) {
    const session = await root.connection().createSession(await until(findWorker, 'the worker'));
    return work(session).finally(() => session.detach());
  }

  /** A worker's target shows before its globals exist. */
  async function isActive(session) {
    const { result } = await session.send('Runtime.evaluate', { expression: 'globalThis.serviceWorker?.state' });
    return result.value === 'activated';
  }

  return {
    root,
    extensionId,
    inWorker,
    ignoreNewWorkers,
    openTab: () => openTab(root),

    /** Opens `url` in a new tab, and waits until its agent sees `names`. */
    async visit(url, names = []) {
      const tab = await openTab(root);
      await tab.go(url);
      await tab.connectAgent();
      await tab.lists(names);
      return tab;
    },

    /** Waits until the browser uses next to no CPU, so that one arm's unfinished work is not timed as another's. */
    async rest() {
      let before = await cpuSeconds();
      for (let window = 0; window < REST.mostWindows; window++) {
        await sleep(REST.windowMs);
        const now = await cpuSeconds();
        if (Math.abs(now - before) < REST.cpuSeconds) return;
        before = now;
      }
    },

    async stopWorker() {
      const { targetId } = await until(findWorker, 'the worker');
      await root.send('Target.closeTarget', { targetId });
      await until(async () => !(await findWorker()), 'the worker to stop');
    },
    isWorkerRunning: async () => !!(await findWorker()),

    /** Once for a browser. Afterwards the panel is closed and no debugger is on the worker, as in daily use. */
    async inPanel(work) {
      await inWorker((session) => until(() => isActive(session), 'the worker to be active'));
      const [home] = await browser.pages();
      await home.bringToFront();
      const panel = await openPanel(home, extensionId);
      const worker = browser.targets().find((target) => target.type() === 'service_worker');
      await (await worker.worker()).client.detach();
      await panel.evaluate(connectToWorker);
      const value = await work({
        table: (name) => panel.evaluate(readTable, name),
        state: () => panel.evaluate(() => window.link.state),
        async command(command) {
          const reply = await panel.evaluate(sendCommand, command);
          if (!reply.ok) throw new Error(`${command.type}: ${reply.code}: ${reply.message}`);
        },
      });
      await panel.close();
      await until(async () => !(await findPanel()) && !(await findWorker())?.attached, 'the panel to close');
      return value;
    },
  };
}
