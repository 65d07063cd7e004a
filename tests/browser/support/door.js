import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, vi } from 'vitest';
import { ownBrowser, startHatchway } from './hatchway';
import { temporaryUser } from './mcp-client';

let count = 0;

/** Installs the native host for the browser of `user`, and adds to `h` the means to pair agents with it. */
export async function addDoor(h, user) {
  await h.panel();
  const connected = await user.run('connect', '--user-data-dir', user.userDataDir, '--id', h.extensionId);
  expect(connected).toMatchObject({ exit: 0 });
  await vi.waitUntil(async () => (await h.state())?.hasHost, { timeout: 20_000 });

  async function agent(name = `agent-${++count}`, agentOptions = {}) {
    const made = await user.agent(name, agentOptions);
    onTestFinished(made.close);
    return made;
  }

  async function pairingOf({ name }) {
    const find = async () => (await h.state()).pairings.find((pairing) => pairing.name === name);
    await expect.poll(find).toBeDefined();
    return find();
  }

  return Object.assign(h, {
    user,
    agent,
    pairingOf,
    async paired({ name, origins, ...agentOptions } = {}) {
      const made = await agent(name, agentOptions);
      await made.use('list_tabs');
      await h.command({ type: 'pair_agent', id: (await pairingOf(made)).id, origins });
      return made;
    },
    /** A page that is one script, with the `id` of its tab. */
    async site(source, pageOptions) {
      const tab = await h.script(source, pageOptions);
      await tab.waitFor('hatchway_get_action_status');
      return { ...tab, id: await h.tabId(tab) };
    },
    /** The request that an agent's call is waiting on, as an answer would name it. */
    async waiting(tab) {
      const find = async () => (await h.events(tab)).findLast(({ action }) => action === 'ask');
      await expect.poll(find).toBeDefined();
      return { approval_id: (await find()).approval_id };
    },
    decisions: async (tab) => (await h.events(tab)).filter(({ kind }) => kind === 'decision'),
    hostPid: () => Number.parseInt(readdirSync(join(user.home, '.hatchway/hosts'))[0], 10),
  });
}

/** A browser with the host, for one test. */
export async function ownDoor({ user: given, ...options } = {}) {
  const user = given ?? temporaryUser();
  if (!given) onTestFinished(user.remove);
  return addDoor(await ownBrowser({ userDataDir: user.userDataDir, ...options }), user);
}

/** The same for a test file. The tabs that agents have opened are closed after each test too. */
export function useDoor() {
  const [h, user] = [{}, temporaryUser()];
  beforeAll(
    async () => void (await addDoor(Object.assign(h, await startHatchway({ userDataDir: user.userDataDir })), user)),
  );
  afterEach(async () => {
    await h.closeTabs();
    for (const page of (await h.browser.pages()).filter((page) => page.url().startsWith('http'))) await page.close();
  });
  afterAll(async () => {
    await h.close?.();
    user.remove();
  });
  return h;
}
