import { afterAll, afterEach, beforeAll, expect, onTestFinished } from 'vitest';
import { openPanel } from '../../../src/cli/demo/drive-panel';
import { launchBrowser } from '../../../src/cli/demo/launch';
import { connectAgent } from './agent';
import { connectToWorker, readTable, sendCommand } from './in-panel';
import { serveSites } from './sites';

/** `npm run test:160` sets these two. */
const { WITH_HATCHWAY, WITHOUT_HATCHWAY } = process.env;

export const EXTENSION = WITH_HATCHWAY ?? '.output/chrome-mv3';

/**
 * Starts Chromium with the built extension. `options` go to `launchBrowser`; with `extensionPath: undefined` there
 * is no extension. `sites` is a server to share with an earlier browser.
 */
export async function startHatchway({ sites: given, ...options } = {}) {
  const sites = given ?? (await serveSites());
  const extensionPath = 'extensionPath' in options ? (options.extensionPath ?? WITHOUT_HATCHWAY) : EXTENSION;
  const { browser, extensionId } = await launchBrowser({ headless: true, ...options, extensionPath });
  const [home] = await browser.pages();
  const opened = new Set();
  let panel;

  const isWorker = (target) => target.type() === 'service_worker' && target.url().includes(h.extensionId);
  const inPanel = async (work, ...args) => {
    const page = await h.panel();
    await page.evaluate(connectToWorker);
    return page.evaluate(work, ...args);
  };

  const h = {
    browser,
    extensionId,
    sites,

    /** Opens a URL in a new tab. The tab is also its own agent: `tab.call(name, input)`. */
    async visit(url, context = browser) {
      const page = await context.newPage();
      opened.add(page);
      await page.goto(url);
      const agent = await connectAgent(page);
      return { ...agent, page, url, origin: new URL(url).origin, runs: () => page.evaluate('runs') };
    },
    /** Serves `html` (see `sites.page`) and visits it. */
    open: (html, pageOptions) => h.visit(sites.page(html, pageOptions)),
    /** A page that is one script, in which `tool(name, members)` registers a tool. */
    script: (source, pageOptions) => h.open(`<body><script>${source}</script>`, pageOptions),

    /** The real side panel, as a Puppeteer page. */
    async panel() {
      panel ??= openPanel([...opened].findLast((page) => !page.isClosed()) ?? home, h.extensionId);
      return panel;
    },
    /** Sends a command from the side panel, past its buttons, and gives the worker's reply. */
    send: (command, assertion) => inPanel(sendCommand, command, assertion),
    /** The same, for a command that must succeed. Gives its value. */
    async command(command) {
      const reply = await h.send(command);
      if (!reply.ok) throw new Error(`${command.type}: ${reply.code}: ${reply.message}`);
      return reply.value;
    },
    /** A new connection, as after `stopWorker`, has no state and no cards at first. The state comes last. */
    state: () => inPanel(() => window.link.state),
    cards: () => inPanel(() => window.link.ids.map((id) => window.link.cards.get(id)).filter(Boolean)),
    /** The card of an APPROVAL_REQUIRED answer, once its preview has come. */
    async card({ approval_id }) {
      const find = async () => (await h.cards()).find(({ id }) => id === approval_id);
      await expect.poll(async () => (await find())?.preview.source ?? 'loading').not.toBe('loading');
      return find();
    },
    /** Approves one answer's request, or several as a plan, by command. */
    async approve(answers, grant) {
      const cards = await Promise.all([answers].flat().map(h.card));
      await h.command({ type: 'approve', requests: cards.map(({ id, digest }) => ({ id, digest })), grant });
    },
    reject: ({ approval_id }, choice) => h.command({ type: 'reject', ids: [approval_id], choice }),
    async tabId({ page }) {
      return inPanel(async (url) => (await chrome.tabs.query({})).findLast((tab) => tab.url === url).id, page.url());
    },
    /** What the Tools view is told of a tab's documents. */
    async documents(tab) {
      await h.command({ type: 'watch_tab', tabId: await h.tabId(tab) });
      return inPanel(() => window.link.tab.documents);
    },
    badge: async (tab) => inPanel((tabId) => chrome.action.getBadgeText({ tabId }), await h.tabId(tab)),

    table: async (name) => (await h.panel()).evaluate(readTable, name),
    /** The log, or with `{ origin }` (a tab will do) one site's part of it. */
    async events({ origin } = {}) {
      return (await h.table('events')).filter(
        (event) => !origin || event.origin === origin || event.top_origin === origin,
      );
    },
    /** The person's rules in force, as `{ version, ruleset }`. */
    ownRules: async () => (await h.table('rulesInForce'))[0].own,
    /** Publishes the rules in force with these added. */
    async addRules(...rules) {
      await h.command({ type: 'watch_tab', tabId: -1 }).catch(() => {});
      const own = await h.ownRules();
      const ruleset = { ...own.ruleset, rules: [...own.ruleset.rules, ...rules] };
      await h.command({ type: 'publish_ruleset', ruleset, basedOn: own.version, cause: 'import' });
    },

    worker: async () => (await browser.waitForTarget(isWorker)).worker(),
    isWorkerRunning: () => browser.targets().some(isWorker),
    /**
     * Stops the worker as the browser does when it is idle. An open side panel soon starts the next one.
     * No debugger may be attached then: Chromium would give the next worker the same target, and hold it at its
     * start for that debugger, for good.
     */
    async stopWorker() {
      const target = await browser.waitForTarget(isWorker);
      const { client } = await target.worker();
      const connection = client.connection();
      const targetId = target._targetId;
      await client.detach();
      const isAttached = async () => (await connection.send('Target.getTargetInfo', { targetId })).targetInfo.attached;
      await expect.poll(isAttached).toBe(false);
      await connection.send('Target.closeTarget', { targetId });
      await expect.poll(() => browser.targets().includes(target)).toBe(false);
      // Until the panel hears of it, a command would go to the stopped worker's port.
      if (panel) await expect.poll(async () => (await panel).evaluate(() => !!window.link?.port)).toBe(false);
    },

    /** Moves the worker's clock on, and rings its alarm. Stopping the worker sets the clock right again. */
    async skipTime(ms) {
      await (await h.worker()).evaluate((ms) => {
        const { now } = Date;
        Date.now = () => now() + ms;
        chrome.alarms.onAlarm.dispatch({ name: 'due' });
      }, ms);
    },

    async closeTabs() {
      await Promise.all([...opened].map((page) => page.isClosed() || page.close()));
      opened.clear();
    },
    async close() {
      await browser.close();
      if (!given) sites.close();
    },
  };
  return h;
}

/** A browser for one test. */
export async function ownBrowser(options) {
  const h = await startHatchway(options);
  onTestFinished(() => h.close());
  return h;
}

/**
 * One browser for a test file. Each test's tabs are closed after it, which ends its requests. A test that fails may
 * leave the browser in any state, so the next gets a new one.
 */
export function useHatchway(options) {
  const h = {};
  const start = async () => void Object.assign(h, await startHatchway(options));
  beforeAll(start);
  afterEach(({ task }) => (task.result?.state === 'fail' ? h.close().then(start, start) : h.closeTabs()));
  afterAll(() => h.close?.());
  return h;
}
