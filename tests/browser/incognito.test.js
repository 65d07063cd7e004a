import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { connectAgent } from './support/agent';
import { EXTENSION, startHatchway } from './support/hatchway';
import { SHOP } from './support/shop';

function filesWith(folder, text) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((file) => ['utf8', 'utf16le'].some((encoding) => readFileSync(file).includes(text, 0, encoding)));
}

test('incognito is guarded by the person’s rules, and leaves nothing on disk', async () => {
  const userDataDir = mkdtempSync(join(tmpdir(), 'hatchway-profile-'));
  onTestFinished(() => rmSync(userDataDir, { recursive: true, force: true }));
  const h = await startHatchway({ userDataDir, extensionPath: undefined });
  try {
    const session = await h.browser.target().createCDPSession();
    h.extensionId = (
      await session.send('Extensions.loadUnpacked', { path: resolve(EXTENSION), enableInIncognito: true })
    ).id;
    await (await h.script(`tool('get_regular_marker')`)).call('get_regular_marker');
    await h.addRules({ id: 'no-notes', scope: { tools: ['update_note'] }, verdict: 'deny' });

    const url = h.sites.page(`<script>${SHOP} tool('get_private_marker')</script>`, {
      origin: h.sites.newOrigin('privatehost'),
    });
    await (await h.panel()).evaluate((url) => void chrome.windows.create({ incognito: true, url }), url);
    const agent = await connectAgent(await (await h.browser.waitForTarget((target) => target.url() === url)).page());
    expect(await agent.call('get_private_marker')).toEqual({ done: 'get_private_marker' });
    expect(await agent.call('refund_order', { id: 'get_private_marker' })).toMatchObject({
      status: 'APPROVAL_REQUIRED',
    });
    await expect.poll(agent.names).not.toContain('update_note');
    expect(await h.events({ origin: new URL(url).origin })).toEqual([]);
    expect(await h.cards()).toEqual([]);
  } finally {
    await h.close();
  }
  expect(filesWith(userDataDir, 'get_regular_marker')).not.toEqual([]);
  expect([...filesWith(userDataDir, 'get_private_marker'), ...filesWith(userDataDir, 'privatehost')]).toEqual([]);
});
