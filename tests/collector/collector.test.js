import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { buildCollector } from '../../scripts/build-collector';
import { configure } from '../browser/support/exposure';
import { ownBrowser, startHatchway } from '../browser/support/hatchway';
import { startCollector } from '../unit/log/collector';

const program = buildCollector();

function hatchway(...args) {
  const { status, stdout } = spawnSync(process.execPath, ['dist/cli/hatchway.js', ...args, '--json'], {
    encoding: 'utf8',
  });
  return { exit: status, ...JSON.parse(stdout || '{}') };
}

test('calls made while the real Collector is down, and before a browser restart, all arrive and verify', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'hatchway-collector-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const [userDataDir, file] = [join(folder, 'profile'), join(folder, 'hatchway.jsonl')];
  // Only to find a free port.
  const { address, close } = await startCollector();
  close();

  const first = await startHatchway({ userDataDir });
  try {
    await first.command({ type: 'set_collector', form: { address, headers: '', inputs: true, results: false } });
    const tab = await first.script(`tool('get_cart'); tool('refund_order')`);
    for (let n = 0; n < 150; n++) await tab.call('get_cart', { n, text: 'ünï 🛒 "\\' });
    const answer = await tab.call('refund_order', { id: 'A1' });
    await first.approve(answer);
    await tab.outcome(answer);
    await expect
      .poll(async () => (await first.state()).forwarding)
      .toMatchObject({ sent: 0, fault: { cause: 'unreachable' } });
  } finally {
    await first.close();
  }

  const env = { ...process.env, HATCHWAY_LISTEN: new URL(address).host, HATCHWAY_FILE: file };
  const collector = spawn(program, ['--config', 'examples/collector/config.yaml'], { env, stdio: 'ignore' });
  onTestFinished(() => collector.exitCode ?? (collector.kill() && once(collector, 'exit')));
  const second = await ownBrowser({ userDataDir });
  await (await second.script(`tool('get_cart')`)).call('get_cart');
  await expect.poll(async () => (await second.events()).at(-1).kind).toBe('outcome');
  const events = await second.events();
  await expect.poll(async () => (await second.state()).forwarding.sent).toBe(events.length);
  await expect
    .poll(() => hatchway('verify', file))
    .toMatchObject({ exit: 0, events: events.length, installs: [{ findings: [] }] });
  expect(hatchway('report', file)).toMatchObject({
    calls: 152,
    approved: [{ tool: 'refund_order' }],
    rulesets: [{ own: { name: 'Balanced' } }],
  });

  await configure(second, { hostAccess: 'ON_CLICK' });
  await expect.poll(() => hatchway('report', file).no_site_access).toHaveLength(1);
});
