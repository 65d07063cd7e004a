import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { pressApprove } from '../../src/cli/demo/drive-panel';
import { playHeadlineTask } from '../../src/cli/demo/headline-task';
import { serveDemo } from '../../src/cli/demo/serve';
import { useHatchway } from './support/hatchway';
import { connectMcpAgent } from './support/mcp-agent';

const userDataDir = mkdtempSync(join(tmpdir(), 'hatchway-profile-'));
afterAll(() => rmSync(userDataDir, { recursive: true, force: true }));

describe('the headline task asks once, and refunds on Approve', () => {
  const h = useHatchway({ userDataDir, args: ['--remote-debugging-pipe', '--remote-debugging-port=0'] });
  let demo;
  beforeAll(async () => {
    demo = await serveDemo();
    return demo.close;
  });

  async function play(tab, client) {
    const before = (await h.events(tab)).length;
    const { refunded } = await playHeadlineTask(client, async () => pressApprove(await h.panel()));
    expect(refunded).toBeGreaterThan(0);
    const decisions = (await h.events(tab)).slice(before).filter(({ kind }) => kind === 'decision');
    expect(decisions.filter(({ action }) => action === 'ask').map(({ tool }) => tool)).toEqual(['refund_shipping']);
  }

  test('through CDP, routed', async () => {
    const tab = await h.visit(demo.url);
    await tab.waitFor('hatchway_find_capabilities');
    await play(tab, tab);
  });

  test('through chrome-devtools-mcp over stdio, which cannot see the panel', async () => {
    const tab = await h.visit(demo.url);
    await tab.waitFor('hatchway_find_capabilities');
    const agent = await connectMcpAgent(userDataDir, demo.url);
    onTestFinished(agent.close);
    await play(tab, agent);
    expect(await agent.pages()).not.toContain('sidepanel');
  });

  test('through CDP, with the whole catalog flat', async () => {
    await h.command({ type: 'set_routing', origin: new URL(demo.url).origin, routing: 'never' });
    const tab = await h.visit(demo.url);
    await expect.poll(async () => (await tab.siteNames()).length).toBeGreaterThanOrEqual(75);
    await play(tab, tab);
  });
});
